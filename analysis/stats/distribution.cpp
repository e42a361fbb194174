#include "analysis/stats/distribution.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace npulens
{
namespace
{

double rankOf(double fraction, std::size_t count)
{
    return fraction * static_cast<double>(count - 1);
}

} // namespace

Duration percentile(std::span<const Duration> sorted, double fraction)
{
    const double rank = rankOf(fraction, sorted.size());
    const auto below = static_cast<std::size_t>(rank);
    const Duration gap = sorted[std::min(below + 1, sorted.size() - 1)] - sorted[below];
    return sorted[below] + Duration(std::llround(static_cast<double>(gap.count()) * (rank - std::floor(rank))));
}

Duration median(std::vector<Duration> values)
{
    if (values.empty())
        return {};
    const auto upper = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, upper);
    const Duration lower = values.size() % 2 == 1 ? *upper : *std::max_element(values.begin(), upper);
    return percentile(std::array{lower, *upper}, 0.5);
}

double meanOf(std::span<const double> values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

Distribution distributionOf(std::vector<Duration> values)
{
    if (values.empty())
        return {};
    // Only the values that are read need to be in their sorted places, and each lies beyond the one before.
    auto unplaced = values.begin();
    for (const double fraction : {0.0, 0.5, 0.9, 0.99, 1.0}) {
        const auto below = values.begin() + static_cast<std::ptrdiff_t>(rankOf(fraction, values.size()));
        if (below >= unplaced) {
            std::nth_element(unplaced, below, values.end());
            unplaced = below + 1;
        }
        if (unplaced == below + 1 && unplaced != values.end()) {
            std::iter_swap(unplaced, std::min_element(unplaced, values.end()));
            ++unplaced;
        }
    }
    return {.count = values.size(),
            .min = values.front(),
            .p50 = percentile(values, 0.5),
            .p90 = percentile(values, 0.9),
            .p99 = percentile(values, 0.99),
            .max = values.back(),
            .total = std::reduce(values.begin(), values.end())};
}

} // namespace npulens
