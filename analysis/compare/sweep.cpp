#include "analysis/compare/sweep.h"

#include "analysis/compare/run_differences.h"
#include "analysis/serving/serving_figures.h"
#include "analysis/stats/distribution.h"
#include "analysis/text/format.h"
#include "analysis/text/tr.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace npulens
{

std::vector<VariedSetting> variedSettings(std::span<const RunSummary> runs)
{
    std::map<QString, std::map<QString, std::vector<std::size_t>>> byName;
    for (std::size_t position = 0; position < runs.size(); ++position) {
        const RunSummary& run = runs[position];
        if (run.outcome <= RunOutcome::Unread)
            continue;
        std::map<QString, QString> settings = tellingSettings(run.environment);
        settings.insert(run.workload.begin(), run.workload.end());
        if (run.workload.contains("dataset") && run.workload.at("dataset") != u"random")
            settings.erase("input_length"); // It follows from the data set.
        for (const auto& [name, value] : settings)
            byName[name][value].push_back(position);
    }

    std::vector<VariedSetting> varied;
    for (const auto& [name, values] : byName) {
        VariedSetting setting{name, true};
        for (const auto& [value, positions] : values) {
            bool isNumber = false;
            setting.numeric = std::isfinite(value.toDouble(&isNumber)) && isNumber && setting.numeric;
            setting.groups.push_back({value, positions});
        }
        if (setting.numeric)
            std::ranges::stable_sort(setting.groups, {}, [](const auto& group) { return group.value.toDouble(); });
        if (!sweptMetrics(runs, setting).empty())
            varied.push_back(std::move(setting));
    }
    std::ranges::stable_sort(varied, std::greater(),
                             [](const VariedSetting& each) { return std::pair(each.groups.size(), each.numeric); });
    return varied;
}

std::vector<Metric> sweptMetrics(std::span<const RunSummary> runs, const VariedSetting& setting)
{
    using enum Metric;
    std::vector<Metric> metrics{OutputThroughput, FirstTokenP50,   PerTokenP50,   GenerationThroughput,
                                Waiting,          TotalThroughput, FirstTokenP99, PerTokenP99,
                                BetweenTokensP99, RequestP50,      CacheUse,      Preemptions,
                                StepP50,          ReplayP50,       Startup};
    std::erase_if(metrics, [&](Metric metric) {
        return std::ranges::count_if(setting.groups,
                                     [&](const auto& group) { return !valuesOf(runs, group, metric).empty(); }) < 2;
    });
    return metrics;
}

std::vector<double> valuesOf(std::span<const RunSummary> runs, const VariedSetting::Group& group, Metric metric)
{
    std::vector<double> values;
    for (const std::size_t position : group.runs) {
        if (const auto value = runs[position].figures.find(metric); value != runs[position].figures.end())
            values.push_back(value->second);
    }
    return values;
}

Section sweepSection(std::span<const RunSummary> runs)
{
    constexpr std::size_t mostColumns = 3;
    const std::vector<VariedSetting> varied = variedSettings(runs);
    if (varied.empty())
        return {};
    const VariedSetting& setting = varied.front();
    std::vector<Metric> metrics = sweptMetrics(runs, setting);
    metrics.resize(std::min(metrics.size(), mostColumns));
    Table table{{{setting.name}, {Tr::tr("Runs"), true}}};
    for (const Metric metric : metrics)
        table.columns.push_back({figureName(metric), true});
    for (const VariedSetting::Group& group : setting.groups) {
        QStringList row{clipped(group.value, 40), formatCount(group.runs.size())};
        for (const Metric metric : metrics) {
            const std::vector<double> values = valuesOf(runs, group, metric);
            row << (values.empty() ? QStringLiteral("–") : formatMetric(metric, meanOf(values)));
        }
        table.rows.push_back(row);
    }
    Section section{Tr::tr("Means by %1").arg(setting.name), {std::move(table)}};
    QStringList others;
    for (const VariedSetting& other : std::span(varied).subspan(1))
        others << other.name;
    if (!others.isEmpty())
        section.blocks.emplace_back(Paragraph{Tr::tr("These vary too: %1.").arg(clipped(others.join(", "), 200))});
    return section;
}

} // namespace npulens
