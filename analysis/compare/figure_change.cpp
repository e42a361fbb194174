#include "analysis/compare/figure_change.h"

#include "analysis/run/types.h"
#include "analysis/stats/distribution.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <span>

namespace npulens
{
namespace
{

struct FigureRule {
    Metric metric;
    double tolerance;               ///< 0: shown, not judged. docs/compare.md says how these were measured.
    std::optional<Metric> yieldsTo; ///< It is judged only where the runs lack that one.
};

/// In order of importance.
constexpr auto figureRules = std::to_array<FigureRule>({
    {Metric::OutputThroughput, 0.10, {}},
    {Metric::TotalThroughput, 0.10, Metric::OutputThroughput},
    {Metric::GenerationThroughput, 0.25, Metric::TotalThroughput},
    {Metric::PerTokenP50, 0.20, {}},
    {Metric::FirstTokenP50, 1.0, {}},
    {Metric::RequestP50, 0.20, Metric::PerTokenP50},
    {Metric::PerTokenP99, 0.50, {}},
    {Metric::FirstTokenP99, 1.0, {}},
    {Metric::BetweenTokensP50, 0.30, Metric::PerTokenP50},
    {Metric::BetweenTokensP99, 0.50, {}},
    {Metric::PerTokenMean, 0.20, Metric::PerTokenP50},
    {Metric::FirstTokenMean, 1.0, Metric::FirstTokenP50},
    {Metric::BetweenTokensMean, 0.30, Metric::PerTokenMean},
    {Metric::StepP50, 0.15, {}},
    {Metric::ReplayP50, 0.15, {}},
    {Metric::Startup, 1.0, {}},
    {Metric::FailedRequests, 0, {}},
    {Metric::Waiting, 0, {}},
    {Metric::Running, 0, {}},
    {Metric::CacheUse, 0, {}},
    {Metric::Preemptions, 0, {}},
    {Metric::PrefixHits, 0, {}},
    {Metric::AcceptLength, 0, {}},
    {Metric::GraphUse, 0, {}},
});

/// Student's t for a two-sided 99% interval.
double studentFactor(std::size_t freedom)
{
    constexpr std::array table{63.66, 9.925, 5.841, 4.604, 4.032, 3.707, 3.499, 3.355, 3.250, 3.169};
    return freedom <= table.size() ? table.at(freedom - 1) : 2.576 + 5.9 / static_cast<double>(freedom);
}

/// Of the ratio, from the spread within each side. Empty for too few runs.
std::optional<ChangeInterval> intervalOverRuns(const Both<std::vector<double>>& values)
{
    const std::size_t freedom = values.baseline.size() + values.candidate.size() - 2;
    if (freedom < 2)
        return std::nullopt;
    Both<double> centres;
    double squares = 0;
    double weights = 0;
    for (const Side side : bothSides) {
        std::vector<double> logs = values[side];
        std::ranges::transform(logs, logs.begin(), [](double value) { return std::log(value); });
        centres[side] = meanOf(logs);
        for (const double each : logs)
            squares += (each - centres[side]) * (each - centres[side]);
        weights += 1 / static_cast<double>(logs.size());
    }
    const double margin = studentFactor(freedom) * std::sqrt(squares / static_cast<double>(freedom) * weights);
    const double shift = centres.candidate - centres.baseline;
    return ChangeInterval{std::expm1(shift - margin), std::expm1(shift + margin)};
}

void judgeFigure(FigureChange& figure, double tolerance, double threshold)
{
    Change& change = figure.change;
    change.interval = intervalOverRuns(figure.values);
    const double relative = *change.relative;
    const double factor = std::max(1 + relative, 1 / (1 + relative)) - 1;
    const auto before = std::ranges::minmax(figure.values.baseline);
    const auto after = std::ranges::minmax(figure.values.candidate);
    const bool apart = after.min > before.max || after.max < before.min;
    // A few runs can agree by luck, so an interval never vouches for much less than the usual spread.
    const bool shown =
        change.interval && (change.interval->low > 0 || change.interval->high < 0) && factor > tolerance / 3;
    if (std::abs(relative) > threshold && (shown || (apart && factor > tolerance))) {
        const bool better = (relative > 0) == (traitsOf(figure.metric).better == Better::Higher);
        change.outcome = better ? Outcome::Faster : Outcome::Slower;
    } else if (std::abs(relative) <= threshold) {
        // Repeats that scatter more than is usual cannot vouch for a small change.
        const bool steady = !change.interval ||
                            std::max(-change.interval->low, change.interval->high) <= std::max(threshold, tolerance);
        change.outcome = steady ? Outcome::Unchanged : Outcome::Inconclusive;
    }
}

bool isThroughput(Metric metric)
{
    return traitsOf(metric).kind == MetricKind::Rate;
}

/// A changed throughput decides; else a slower figure, else a faster one; else the most important, unless the next is
/// in doubt.
std::optional<std::size_t> decidingFigure(const std::vector<FigureChange>& figures, bool (*belongs)(Metric))
{
    std::optional<std::size_t> best;
    int bestRank = 0;
    int seen = 0;
    for (std::size_t index = 0; index < figures.size(); ++index) {
        const FigureChange& figure = figures[index];
        if (!figure.judged || !belongs(figure.metric))
            continue;
        ++seen;
        const Outcome outcome = figure.change.outcome;
        const int rank = outcome <= Outcome::Faster && isThroughput(figure.metric) ? 5
                         : outcome == Outcome::Slower                              ? 4
                         : outcome == Outcome::Faster                              ? 3
                         : outcome == Outcome::Inconclusive && seen <= 2           ? 2
                                                                                   : 1;
        if (rank > bestRank) {
            best = index;
            bestRank = rank;
        }
    }
    return best;
}

} // namespace

double FigureChange::mean(Side side) const
{
    return meanOf(values[side]);
}

const FigureChange* FigureComparison::find(Metric metric) const
{
    const auto found = std::ranges::find(figures, metric, &FigureChange::metric);
    return found == figures.end() ? nullptr : &*found;
}

std::optional<double> repeatTolerance(Metric metric)
{
    const auto rule = std::ranges::find(figureRules, metric, &FigureRule::metric);
    return rule != figureRules.end() && rule->tolerance > 0 ? std::optional(rule->tolerance) : std::nullopt;
}

FigureComparison compareFigures(const Both<std::vector<Figures>>& runs, double threshold)
{
    FigureComparison result{.runs = runs.map([](const std::vector<Figures>& each) { return each.size(); })};
    std::set<Metric> covered; // By a figure of its own, or by one that it yields to.
    for (const FigureRule& rule : figureRules) {
        FigureChange figure{rule.metric};
        for (const Side side : bothSides) {
            for (const Figures& run : runs[side]) {
                if (const auto value = run.find(rule.metric); value != run.end())
                    figure.values[side].push_back(value->second);
            }
        }
        const bool yields = rule.yieldsTo && covered.contains(*rule.yieldsTo);
        const bool inBoth = !figure.values.baseline.empty() && !figure.values.candidate.empty();
        if (yields || inBoth)
            covered.insert(rule.metric);
        // Within one run, replays and steps are their own samples.
        const bool isTiming = rule.metric == Metric::StepP50 || rule.metric == Metric::ReplayP50;
        const bool isMean = rule.metric == Metric::PerTokenMean || rule.metric == Metric::FirstTokenMean ||
                            rule.metric == Metric::BetweenTokensMean;
        if (!inBoth || (isTiming && !result.hasRepeats()) || (isMean && yields))
            continue;
        if (figure.mean(Side::Baseline) > 0)
            figure.change.relative = figure.mean(Side::Candidate) / figure.mean(Side::Baseline) - 1;
        figure.judged = rule.tolerance > 0 && !yields && std::ranges::min(figure.values.baseline) > 0 &&
                        std::ranges::min(figure.values.candidate) > 0;
        if (figure.judged)
            judgeFigure(figure, rule.tolerance, threshold);
        result.figures.push_back(std::move(figure));
    }
    result.serving = decidingFigure(result.figures, [](Metric metric) { return metric < Metric::Startup; });
    result.timing = decidingFigure(result.figures, [](Metric metric) { return metric > Metric::Startup; });
    return result;
}

} // namespace npulens
