#include "analysis/input/parallel.h"
#include "analysis/report/advisor_summary.h"
#include "analysis/report/analysis_summary.h"
#include "analysis/report/graph_summary.h"
#include "analysis/report/log_summary.h"
#include "analysis/report/profile_summary.h"
#include "analysis/report/runs_summary.h"
#include "analysis/report/serving_summary.h"
#include "analysis/report/usage_summary.h"
#include "analysis/run/locate.h"
#include "analysis/stats/distribution.h"
#include "analysis/text/format.h"

namespace npulens
{
namespace
{

constexpr int analysisSchemaVersion = 1;
constexpr std::size_t evidenceShown = 20;

/// Loading weights is no graph phase.
QString phaseWord(std::optional<Phase> phase)
{
    return phase && phase != Phase::Load ? slug(*phase) : QStringLiteral("none");
}

Json placeJson(const Run& run, const Place& place)
{
    Json json = Json::object();
    if (const auto file = fileOf(run, place))
        json["path"] = run.input(*file).path;
    if (const auto line = lineOf(run, place))
        json["line"] = line->line;
    if (const auto* replay = std::get_if<ReplayPlace>(&place)) {
        json["graph"] = run.series(replay->series).graph;
        json["replay"] = replay->replay + 1;
    }
    return json;
}

Json evidenceJson(const Run& run, const Evidence& evidence)
{
    Json json = placeJson(run, evidence.place);
    json["text"] = evidence.text;
    if (const auto range = evidence.time ? evidence.time : timeRangeOf(run, evidence.place))
        json["time"] = formatDateTime(range->start).replace(' ', 'T') + (range->clock == Clock::Epoch ? "Z" : "");
    return json;
}

Json frameJson(const CallFrame& frame)
{
    return {{"file", frame.file},         {"function", frame.function}, {"line", frame.line},
            {"source", frame.sourceLine}, {"layer", slug(frame.layer)}, {"picked_out", frame.pickedOut}};
}

Json findingJson(const Run& run, const Finding& finding)
{
    Json json{{"kind", finding.kind},
              {"entry", finding.entryId},
              {"catalogue", finding.catalogue},
              {"severity", slug(finding.severity)},
              {"role", slug(finding.role)},
              {"family", slugOrNull(finding.family)},
              {"phase", phaseWord(finding.phase)},
              {"layer", slugOrNull(finding.layer)},
              {"owner", slugOrNull(finding.owner)},
              {"count", finding.count},
              {"title", finding.title},
              {"summary", finding.summary},
              {"advice", finding.advice.join('\n')},
              {"evidence", Json::array()}};
    for (const Evidence& evidence : std::span(finding.evidence).first(std::min(finding.evidence.size(), evidenceShown)))
        json["evidence"].push_back(evidenceJson(run, evidence));
    if (finding.process) {
        const Process& process = run.process(*finding.process);
        json["process"] = process.label();
        if (process.rank)
            json["rank"] = *process.rank;
        if (!process.node.isEmpty())
            json["node"] = process.node;
    }
    if (!finding.faultingOperator.isEmpty())
        json["operator"] = finding.faultingOperator;
    return json;
}

Json verdictJson(const Analysis& analysis)
{
    const Finding* cause = analysis.cause();
    Json json = cause ? findingJson(*analysis.run, *cause)
                      : Json{{"kind", "none"},
                             {"family", nullptr},
                             {"phase", "none"},
                             {"advice", ""},
                             {"evidence", Json::array()}};
    json["severity"] = slug(analysis.verdict.severity);
    json["summary"] = analysis.verdict.headline;
    json["detail"] = analysis.verdict.detail;
    json["graph_involved"] = cause ? Json(slug(cause->graph)) : Json();
    if (!cause)
        return json;
    json["stage"] = slug(cause->stage);
    json["rule"] = cause->rule;
    json["ranks"] = Json::array();
    for (const RankState& state : cause->ranks) {
        json["ranks"].push_back({{"node", state.node},
                                 {"rank", state.rank},
                                 {"part", slug(state.part)},
                                 {"waits_for", state.waitsFor ? Json(*state.waitsFor) : Json()},
                                 {"collective", state.collective}});
    }
    json["misleading"] = cause->misleading;
    json["call_chain"] = Json::array();
    for (const CallFrame& frame : cause->callChain)
        json["call_chain"].push_back(frameJson(frame));
    if (!json["evidence"].empty() && json["evidence"][0].contains("time"))
        json["time"] = json["evidence"][0]["time"];
    return json;
}

Json phasesJson(const Run& run)
{
    Json phases = Json::array();
    for (const PhaseSpan& span : run.spans) {
        if (span.phase == Phase::Load)
            continue;
        phases.push_back({{"phase", slug(span.phase)},
                          {"process", run.process(span.process).label()},
                          {"label", span.label.text()},
                          {"duration_us", span.duration ? microsJson(*span.duration) : Json()}});
    }
    return phases;
}

Json replaysJson(const Run& run)
{
    Json replays = Json::array();
    for (const ReplaySeries& series : run.replays) {
        const Distribution times = distributionOf(series.completeDurations());
        if (times.count == 0)
            continue;
        const Process& process = run.process(series.process);
        replays.push_back({{"graph", series.graph},
                           {"process", process.label()},
                           {"rank", process.rank ? Json(*process.rank) : Json()},
                           {"measure", slug(series.measure)},
                           {"count", times.count},
                           {"incomplete", series.replays.size() - times.count},
                           {"min_us", microsJson(times.min)},
                           {"p50_us", microsJson(times.p50)},
                           {"p90_us", microsJson(times.p90)},
                           {"p99_us", microsJson(times.p99)},
                           {"max_us", microsJson(times.max)}});
    }
    return replays;
}

Json environmentJson(const Environment& environment)
{
    const auto object = [](const std::map<QString, QString>& values) {
        Json json = Json::object();
        for (const auto& [name, value] : values)
            json[name.toStdString()] = value;
        return json;
    };

    return {{"chip", textOrNull(environment.chip)},
            {"graph_mode", textOrNull(environment.graphModeKey())},
            {"engine", textOrNull(slug(environment.engine))},
            {"model", textOrNull(environment.model)},
            {"settings", object(environment.settings)},
            {"world_size", environment.worldSize > 0 ? Json(environment.worldSize) : Json()},
            {"versions", object(environment.versions)},
            {"variables", object(environment.variables)},
            {"synthetic", environment.synthetic}};
}

void addDiagnosisKeys(Json& result, const Analysis& analysis)
{
    const Run& run = *analysis.run;
    result = {{"schema", analysisSchemaVersion},
              {"verdict", verdictJson(analysis)},
              {"phases", phasesJson(run)},
              {"replays", replaysJson(run)},
              {"missing_nodes", arrayOf(run.missingNodes(), [](const QString& node) { return node; })},
              {"environment", environmentJson(run.environment)}};
    for (const char* list : {"findings", "inputs"})
        result[list] = Json::array();
    for (const Finding& finding : analysis.findings)
        result["findings"].push_back(findingJson(run, finding));
    for (const InputFile& file : run.inputs) {
        result["inputs"].push_back({{"path", file.path},
                                    {"format", slug(file.format)},
                                    {"status", slug(file.status)},
                                    {"note", file.note.text()}});
    }
}

} // namespace

Json analysisJson(const Analysis& analysis)
{
    // Each adds keys of its own, and several go through every task of a profile.
    constexpr std::array parts{addDiagnosisKeys, addUsageKeys, addProfileKeys, addAdvisorKeys,
                               addRunsKeys,      addLogKeys,   addServingKeys, addGraphKeys};
    std::vector<Json> keys(parts.size(), Json::object());
    parallelFor(parts.size(), 0, [&](std::size_t index) { parts.at(index)(keys[index], analysis); });
    Json::object_t result;
    for (Json& part : keys)
        result.merge(part.get_ref<Json::object_t&>());
    return result;
}

} // namespace npulens
