#pragma once

#include "analysis/run/types.h"

#include <span>
#include <vector>

namespace npulens
{

/// Interpolates between closest ranks. `sorted` is not empty; `fraction` is in [0, 1].
Duration percentile(std::span<const Duration> sorted, double fraction);

/// The P50 of values in any order; zero for none.
Duration median(std::vector<Duration> values);

/// `values` is not empty.
double meanOf(std::span<const double> values);

/// All zero where there are no values.
struct Distribution {
    std::size_t count = 0;
    Duration min{};
    Duration p50{};
    Duration p90{};
    Duration p99{};
    Duration max{};
    Duration total{};

    /// Under 100 values the P99 is little more than the maximum.
    bool supportsP99() const { return count >= 100; }
};

Distribution distributionOf(std::vector<Duration> values);

} // namespace npulens
