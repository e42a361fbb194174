#include "analysis/report/comparison_summary.h"

#include "analysis/compare/figure_text.h"
#include "analysis/compare/verdict_text.h"
#include "analysis/document/markdown_writer.h"
#include "analysis/logs/log_excerpt.h"
#include "analysis/report/analysis_summary.h"
#include "analysis/report/cause_sections.h"
#include "analysis/report/serving_summary.h"
#include "analysis/text/format.h"
#include "analysis/text/tr.h"

#include <algorithm>
#include <cmath>

namespace npulens
{
namespace
{

constexpr std::size_t operatorsShown = 10;
constexpr std::size_t modulesShown = 8;
constexpr std::size_t curveSteps = 200;

Both<QString> namesOf(const Comparison& comparison)
{
    return runNames({&comparison.run(Side::Baseline), &comparison.run(Side::Candidate)});
}

Section overview(const Comparison& comparison)
{
    Section section{Tr::tr("Overview"), {Callout{comparison.tone(), comparison.headline, comparison.detail}}};
    if (const QStringList remarks = comparison.warnings + comparison.caveats; !remarks.isEmpty())
        section.blocks.emplace_back(ItemList{remarks});
    Facts facts;
    const Both<QString> names = namesOf(comparison);
    for (const Side side : bothSides)
        facts.rows.emplace_back(
            displayName(side), (QStringList(names[side]) + runFacts(comparison.run(side))).join(QStringLiteral(" · ")));
    facts.rows.emplace_back(Tr::tr("Verdict"), comparison.outcomeText());
    section.blocks.emplace_back(std::move(facts));
    return section;
}

Section servingChanges(const Comparison& comparison)
{
    Section section{comparison.figures.serving ? Tr::tr("Serving") : Tr::tr("Over the runs")};
    if (!comparison.figures.serving && !comparison.figures.timing)
        return section;
    addTable(section, figureTable(comparison.figures));
    for (const Metric metric : {Metric::GenerationThroughput, Metric::Waiting}) {
        LineChart chart;
        for (const Side side : bothSides) {
            if (const auto& serving = comparison.run(side).serving)
                chart.curves.push_back(servingCurve(*serving, metric, displayName(side)));
        }
        if (std::ranges::count_if(chart.curves, [](const auto& curve) { return curve.points.size() > 2; }) == 2)
            section.blocks.emplace_back(Figure{Tr::tr("%1 (%2), from the first report on")
                                                   .arg(traitsOf(metric).name.text(), traitsOf(metric).unit.text()),
                                               std::move(chart)});
    }
    return section;
}

void addOwnMessages(Section& section, const Comparison& comparison)
{
    constexpr std::size_t shownEach = 8;
    const MessageDifference& difference = comparison.messages;
    for (const Side side : {Side::Candidate, Side::Baseline}) {
        Table table{{{Tr::tr("First at")},
                     {Tr::tr("Count"), true},
                     {side == Side::Baseline ? Tr::tr("Only in the baseline") : Tr::tr("Only in the candidate")}}};
        for (const OwnMessage& message : difference.messages) {
            if (message.side == side)
                table.rows.push_back({evidenceLabel(comparison.run(side), {.place = message.place}),
                                      formatCount(message.count), clipped(message.text, 160)});
        }
        if (!table.rows.empty())
            std::ranges::move(shortened({{}, {std::move(table)}}, shownEach).blocks,
                              std::back_inserter(section.blocks));
    }
    if (difference.partial)
        section.blocks.emplace_back(Paragraph{Tr::tr("Of long logs, only the start and the end were compared.")});
    if (!difference.parting)
        return;
    const OwnMessage& parting = difference.messages[*difference.parting];
    for (const Side side : bothSides) {
        const std::optional<LinePlace> place = side == parting.side ? parting.place : parting.opposite;
        if (!place)
            continue;
        LogExcerpt text = readLinesAround(comparison.run(side), *place, 2, 5);
        for (QString& line : text.lines)
            line = clipped(line, 200);
        section.blocks.emplace_back(
            Excerpt{Tr::tr("Where the logs part. %1: %2")
                        .arg(displayName(side), evidenceLabel(comparison.run(side), {.place = *place})),
                    text.lines, place->line - text.firstLine, text.firstLine});
    }
}

QString changeText(const Change& change)
{
    return change.relative ? formatChange(*change.relative) : QString();
}

Table timingTable(const Comparison& comparison)
{
    std::vector<const Timing*> timings;
    timings.reserve(comparison.timings.size());
    for (const Timing& timing : comparison.timings)
        timings.push_back(&timing);
    std::ranges::stable_sort(
        timings, {}, [](const Timing* timing) { return std::min(timing->judgement.outcome, Outcome::Unchanged); });

    Table table{{{Tr::tr("Pair")},
                 {Tr::tr("Measure")},
                 {Tr::tr("Counts"), true},
                 {Tr::tr("P50 µs"), true},
                 {Tr::tr("Change"), true},
                 {Tr::tr("Interval"), true},
                 {Tr::tr("P99"), true},
                 {Tr::tr("Verdict")}}};
    for (const Timing* timing : timings) {
        const auto& [before, after] = timing->distributions;
        const Judgement& judgement = timing->judgement;
        table.rows.push_back({timing->label(), displayName(timing->pair.measure), formatCounts(*timing),
                              formatMicros(before.p50) + " → " + formatMicros(after.p50), changeText(judgement.p50),
                              formatInterval(judgement.p50),
                              judgement.p99.interval ? changeText(judgement.p99) : QStringLiteral("–"),
                              displayName(judgement.outcome)});
    }
    return table;
}

Figure cumulativeFigure(const Timing& timing)
{
    const auto curveOf = [&](Side side) {
        const std::vector<Duration> sorted = timing.pair.sets[side].durations();
        CumulativeChart::Curve curve{
            Tr::tr("%1, P50 %2").arg(displayName(side), formatDuration(timing.distributions[side].p50))};
        const std::size_t count = std::min(sorted.size(), curveSteps);
        for (std::size_t index = 1; index <= count; ++index)
            curve.steps.push_back(sorted[(2 * index - 1) * sorted.size() / (2 * count)]);
        return curve;
    };
    return {Tr::tr("%1: the share of samples up to each duration").arg(timing.label()),
            CumulativeChart{curveOf(Side::Baseline), curveOf(Side::Candidate)}};
}

void addUnpaired(Section& section, const Comparison& comparison)
{
    Facts facts;
    for (const Side side : bothSides) {
        if (const QString names = describeUnpaired(comparison, side); !names.isEmpty())
            facts.rows.emplace_back(
                side == Side::Baseline ? Tr::tr("Only in the baseline") : Tr::tr("Only in the candidate"), names);
    }
    if (!facts.rows.empty())
        section.blocks.emplace_back(std::move(facts));
}

Section timings(const Comparison& comparison)
{
    Section section{Tr::tr("Replays and steps")};
    addTable(section, timingTable(comparison));
    const auto any = [&](auto holds) { return std::ranges::any_of(comparison.timings, holds); };
    if (any([](const Timing& each) { return !each.judgement.p99.interval; }))
        section.blocks.emplace_back(
            Paragraph{Tr::tr("A P99 is judged from %1 samples a side.").arg(fewestSamplesForP99)});
    if (any([](const Timing& each) { return each.pair.matchedBy == MatchedBy::Order; }))
        section.blocks.emplace_back(
            Paragraph{Tr::tr("The data names no kernels, so graphs are paired in the order of their first replay.")});
    addUnpaired(section, comparison);
    if (comparison.leading)
        section.blocks.emplace_back(cumulativeFigure(comparison.timings[*comparison.leading]));
    return section;
}

/// The largest changes either way, the largest increase first.
Table operatorTable(const QString& title, std::vector<OperatorChange> changes, std::size_t rows)
{
    std::ranges::stable_sort(changes, std::greater(),
                             [](const OperatorChange& each) { return std::chrono::abs(each.delta()); });
    changes.resize(std::min(changes.size(), rows));
    std::ranges::stable_sort(changes, std::greater(), &OperatorChange::delta);
    Table table{{{title},
                 {Tr::tr("Calls"), true},
                 {Tr::tr("Baseline µs"), true},
                 {Tr::tr("Candidate µs"), true},
                 {Tr::tr("Delta µs"), true},
                 {Tr::tr("Change"), true}}};
    for (const OperatorChange& change : changes) {

        table.rows.push_back({clipped(change.name, 50), formatCalls(change), formatMicros(change.time.baseline),
                              formatMicros(change.time.candidate), formatMicrosDelta(change.delta()),
                              formatOperatorChange(change)});
    }
    return table;
}

Table shapeTable(const std::vector<OperatorChange>& changes)
{
    std::vector<std::pair<const OperatorChange*, const ShapeChange*>> shapes;
    for (const OperatorChange& change : changes) {
        for (const ShapeChange& shape : change.shapes)
            shapes.emplace_back(&change, &shape);
    }
    std::ranges::stable_sort(shapes, std::greater(),
                             [](const auto& each) { return std::chrono::abs(each.second->delta()); });
    shapes.resize(std::min(shapes.size(), operatorsShown / 2));
    Table table{{{Tr::tr("Operator")}, {Tr::tr("Input shapes")}, {Tr::tr("Delta µs"), true}}};
    for (const auto& [change, shape] : shapes)
        table.rows.push_back(
            {clipped(change->name, 40), clipped(shape->inputShapes, 56), formatMicrosDelta(shape->delta())});
    return table;
}

Section attributionSection(const Comparison& comparison)
{
    Section section{displayName(ReportPart::Attribution)};
    const Attribution& attribution = comparison.attribution();
    if (!attribution.shares.empty()) {
        WaterfallChart chart{{}, {Tr::tr("Total"), attribution.total}};
        for (const Share& share : attribution.shares)
            chart.steps.push_back({clipped(share.label(), 50), share.delta});
        section.blocks.emplace_back(Figure{sharesCaption(comparison.timings[*comparison.leading]), std::move(chart)});
    }
    const QString host = Tr::tr("Host self time %1").arg(displayName(attribution.basis));
    const QString device = Tr::tr("Kernel time %1").arg(displayName(attribution.basis));
    addTable(section, operatorTable(attribution.onDevice ? device : host, attribution.operators, operatorsShown));
    addTable(section, shapeTable(attribution.operators));
    addTable(section, operatorTable(host, attribution.hostOperators, operatorsShown / 2));
    return section;
}

Table quantityTable(const QString& title, std::span<const Quantity> quantities)
{
    Table table{{{title},
                 {displayName(Side::Baseline), true},
                 {displayName(Side::Candidate), true},
                 {Tr::tr("Delta"), true},
                 {Tr::tr("Change"), true}}};
    for (const Quantity& each : quantities)
        table.rows.push_back(
            {each.name, each.text(Side::Baseline), each.text(Side::Candidate), each.deltaText(), each.relativeText()});
    return table;
}

Section quantities(const Comparison& comparison)
{
    Section section{displayName(ReportPart::Startup)};
    addTable(section, quantityTable(Tr::tr("Figure"), comparison.quantities));
    if (!section.blocks.empty() && comparison.figures.runs.baseline + comparison.figures.runs.candidate > 2)
        section.blocks.emplace(section.blocks.begin(),
                               Paragraph{Tr::tr("From here on, one run stands for each side.")});
    return section;
}

Section graphs(const Comparison& comparison)
{
    const auto fileOf = [&](Side side, GraphSource source) {
        const Run& run = comparison.run(side);
        if (const auto* series = std::get_if<SeriesId>(&source))
            return Tr::tr("Graph %1").arg(run.series(*series).graph);
        return run.input(run.graph(std::get<GraphId>(source)).file).fileName();
    };
    Table table{
        {{displayName(Side::Baseline)}, {displayName(Side::Candidate)}, {Tr::tr("Structure")}, {Tr::tr("Operators")}}};
    for (const bool changed : {true, false}) {
        for (const GraphDiff& diff : comparison.graphs.pairs) {
            if (diff.changed() == changed) {
                table.rows.push_back({fileOf(Side::Baseline, diff.baseline.graph),
                                      fileOf(Side::Candidate, diff.candidate.graph), diff.summary(),
                                      describeOpTypeDelta(diff)});
            }
        }
    }
    for (const GraphId graph : comparison.graphs.onlyInBaseline)
        table.rows.push_back({fileOf(Side::Baseline, graph), {}, Tr::tr("no partner"), {}});
    for (const GraphId graph : comparison.graphs.onlyInCandidate)
        table.rows.push_back({{}, fileOf(Side::Candidate, graph), Tr::tr("no partner"), {}});
    Section section{Tr::tr("Graph structure")};
    addTable(section, std::move(table));
    return section;
}

Section findings(const Comparison& comparison)
{
    Table table{{{Tr::tr("Change")}, {Tr::tr("Severity")}, {Tr::tr("Finding")}, {Tr::tr("What was seen")}}};
    for (const Side side : {Side::Candidate, Side::Baseline}) {
        for (const Finding* finding : comparison.findingsOnlyIn[side])
            table.rows.push_back({side == Side::Candidate ? Tr::tr("new") : Tr::tr("gone"),
                                  displayName(finding->severity), finding->title, finding->summary});
    }
    Section section{Tr::tr("Findings new and gone")};
    addTable(section, std::move(table));
    return section;
}

Section logs(const Comparison& comparison)
{
    Section section{Tr::tr("Logs")};
    if (!comparison.logs)
        return section;
    const LogDifference& logs = *comparison.logs;
    addOwnMessages(section, comparison);
    addTable(section, quantityTable(Tr::tr("Level"), logs.levels));
    addTable(section, quantityTable(Tr::tr("Lines by module"),
                                    std::span(logs.modules).first(std::min(logs.modules.size(), modulesShown))));
    Facts facts;
    if (!logs.newModules.isEmpty())
        facts.rows.emplace_back(Tr::tr("New modules"), clipped(logs.newModules.join(", "), 300));
    if (!logs.goneModules.isEmpty())
        facts.rows.emplace_back(Tr::tr("Modules gone"), clipped(logs.goneModules.join(", "), 300));
    if (!facts.rows.empty())
        section.blocks.emplace_back(std::move(facts));
    return section;
}

Section settings(const Comparison& comparison)
{
    Table table{
        {{Tr::tr("Setting")}, {displayName(Side::Baseline)}, {displayName(Side::Candidate)}, {Tr::tr("Differs")}}};
    for (const Setting& setting : comparison.settings) {

        table.rows.push_back({setting.name, clipped(setting.text(Side::Baseline), 60),
                              clipped(setting.text(Side::Candidate), 60),
                              setting.differs() ? Tr::tr("yes") : QString()});
    }
    Section section{Tr::tr("Environment")};
    addTable(section, std::move(table));
    return section;
}

ReportDraft draftOfComparison(const Comparison& comparison)
{
    const Both<QString> names = namesOf(comparison);
    ReportDraft draft{comparison.withinOneRun() ? Tr::tr("Comparison within %1").arg(names.candidate)
                                                : Tr::tr("%1 against %2").arg(names.candidate, names.baseline)};
    draft.add(ReportPart::Overview, overview(comparison));
    draft.add(ReportPart::Serving, servingChanges(comparison));
    draft.add(ReportPart::Replays, timings(comparison));
    draft.add(ReportPart::Attribution, attributionSection(comparison));
    draft.add(ReportPart::Startup, quantities(comparison));
    draft.add(ReportPart::Graphs, graphs(comparison));
    draft.add(ReportPart::Hits, findings(comparison));
    draft.add(ReportPart::Logs, logs(comparison));
    draft.add(ReportPart::Environment, settings(comparison));
    return draft;
}

} // namespace

std::vector<Section> comparisonSections(const Comparison& comparison)
{
    std::vector<Section> sections;
    for (auto& [part, section] : draftOfComparison(comparison).sections)
        sections.push_back(std::move(section));
    sections.front().title = comparison.headline;
    sections.front().blocks.front() = Paragraph{comparison.detail};
    return sections;
}

ReportDraft draftReport(const Comparison& comparison)
{
    ReportDraft draft = draftOfComparison(comparison);
    draft.data = comparisonJson(comparison);
    const Analysis& candidate = *comparison.analyses.candidate;
    if (candidate.cause() && !comparison.withinOneRun()) {
        draft.add(ReportPart::Cause, Section{Tr::tr("Why the candidate failed"), causeSection(candidate).blocks});
        draft.add(ReportPart::Fixes, fixesSection(candidate));
        draft.add(ReportPart::Verification, verificationSection(candidate));
        // They follow the overview.
        const auto cause = std::ranges::find(draft.sections, ReportPart::Cause, &std::pair<ReportPart, Section>::first);
        std::rotate(draft.sections.begin() + 1, cause, draft.sections.end());
    }
    Section inputs{Tr::tr("Inputs")};
    for (const Side side : bothSides) {
        draft.runs.push_back(comparison.analyses[side]->run);
        inputs.blocks.emplace_back(Subheading{displayName(side)});
        std::ranges::move(inputsSection(*comparison.analyses[side]).blocks, std::back_inserter(inputs.blocks));
    }
    draft.add(ReportPart::Inputs, std::move(inputs));
    return draft;
}

QString summaryMarkdown(const Comparison& comparison)
{
    constexpr std::size_t rowsShown = 6;
    Section summary{{}, overview(comparison).blocks};
    if (comparison.leadingFigure)
        std::ranges::move(shortened({{}, {figureTable(comparison.figures)}}, rowsShown).blocks,
                          std::back_inserter(summary.blocks));
    if (!comparison.timings.empty())
        std::ranges::move(shortened({{}, {timingTable(comparison)}}, rowsShown).blocks,
                          std::back_inserter(summary.blocks));
    if (!comparison.attribution().shares.empty() && comparison.outcome <= Outcome::Faster)
        summary.blocks.push_back(attributionSection(comparison).blocks.front());
    ReportDraft draft;
    draft.add(ReportPart::Overview, std::move(summary));
    return markdownText(reportDocument(draft, {}));
}

QString sharesCaption(const Timing& timing)
{
    return Tr::tr("%1: the change of the %2, by where the time went")
        .arg(timing.label(), timing.judgement.decidedByTail() ? "P99" : "P50");
}

QString formatCounts(const Timing& timing)
{
    const auto& [before, after] = timing.distributions;
    return formatCount(before.count) + " / " + formatCount(after.count);
}

QString formatCalls(const OperatorChange& change)
{
    const auto [before, after] = change.calls.map(
        [](double calls) { return formatNumber(calls, std::abs(calls - std::round(calls)) < 0.05 ? 0 : 1); });
    return before == after ? before : before + " → " + after;
}

QString formatMicrosDelta(Duration delta)
{
    const QString size = formatMicros(std::chrono::abs(delta));
    return size == formatMicros({}) ? size : (delta > Duration() ? '+' : '-') + size;
}

QString formatOperatorChange(const OperatorChange& change)
{
    if (change.calls.baseline == 0 || change.calls.candidate == 0)
        return change.calls.baseline == 0 ? Tr::tr("new") : Tr::tr("gone");
    return change.time.baseline > Duration() ? formatChange(toMicros(change.delta()) / toMicros(change.time.baseline))
                                             : QString();
}

} // namespace npulens
