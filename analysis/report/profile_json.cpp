#include "analysis/document/json_values.h"
#include "analysis/performance/advisor/review.h"
#include "analysis/performance/layer_pools.h"
#include "analysis/performance/lost_time.h"
#include "analysis/performance/profile_facts.h"
#include "analysis/performance/replay_times.h"
#include "analysis/performance/schedule.h"
#include "analysis/report/analysis_summary.h"
#include "analysis/report/profile_summary.h"

#include <algorithm>
#include <cmath>

namespace npulens
{
namespace
{

constexpr std::size_t tailPartsListed = 10;

Json rankJson(const std::optional<int>& rank)
{
    return rank ? Json(*rank) : Json();
}

Json scheduleJson(const Profile& profile)
{
    if (!profile.schedule)
        return {};
    Json cycle = Json::array();
    for (const StepStretch& stretch : cycleOf(profile))
        cycle.push_back({{"first", stretch.first}, {"last", stretch.last}, {"state", slug(stretch.state)}});
    const Schedule& schedule = *profile.schedule;
    return {
        {"wait", schedule.wait},     {"warmup", schedule.warmup},        {"active", schedule.active},
        {"repeat", schedule.repeat}, {"skip_first", schedule.skipFirst}, {"skip_first_wait", schedule.skipFirstWait},
        {"cycle", std::move(cycle)}};
}

/// `sum` is of all steps of a profile.
Json deviceTimeJson(const StepBreakdown& sum)
{
    const DeviceTime& time = sum.time;
    if (time.total() <= Duration())
        return {};
    using enum TimePart;
    Json parts = Json::object();
    for (const TimePart part : allTimeParts)
        parts[slug(part).toStdString()] = microsJson(time[part]);
    return {{"graphs_us", microsJson(time[GraphKernels] + time[GraphGaps])},
            {"eager_us", microsJson(time[EagerKernels] + time[StatedKernels] + time[Copies])},
            {"updates_us", microsJson(time[Update])},
            {"communication_us", microsJson(time[Communication])},
            {"idle_us", microsJson(time.idle() - time[Update] - time[GraphGaps])},
            {"compute_us", microsJson(time.compute())},
            {"overlapped_us", microsJson(time.overlapped)},
            {"free_us", microsJson(sum.free)},
            {"parts_us", std::move(parts)},
            {"bound", slugOrNull(boundOf(time))}};
}

Json profileJson(const Run& run, ProfileId id, const StepBreakdown& sum)
{
    const Profile& profile = run.profile(id);
    const TaskTotal kernels = totalOf(profile, TaskKind::Kernel);
    const TaskTotal collectives = totalOf(profile, TaskKind::Collective);
    return {{"path", profile.path},
            {"source", run.input(profile.files.front()).path},
            {"process", run.process(profile.process).label()},
            {"rank", rankJson(profile.rank)},
            {"trace_id", textOrNull(profile.traceId)},
            {"level", textOrNull(profile.level)},
            {"analysed", profile.analysed},
            {"schedule", scheduleJson(profile)},
            {"steps", stepNumbers(profile)},
            {"iterations", profile.hasStepMarks() ? 0 : profile.steps.size()},
            {"content", std::array{"tasks", "extract", "totals"}.at(indexOf(profile.content))},
            {"kernels", kernels.count},
            {"kernel_total_us", microsJson(kernels.time)},
            {"collectives", collectives.count},
            {"collective_total_us", microsJson(collectives.time)},
            {"device_time", deviceTimeJson(sum)}};
}

Json distributionJson(const Distribution& times)
{
    if (times.count == 0)
        return {};
    return {{"count", times.count},
            {"p50_us", microsJson(times.p50)},
            {"p90_us", microsJson(times.p90)},
            {"p99_us", microsJson(times.p99)},
            {"min_us", microsJson(times.min)},
            {"max_us", microsJson(times.max)}};
}

Json tailJson(const GraphTail& tail)
{
    if (tail.replays.empty())
        return {};
    Json parts = Json::array();
    for (const TailPart& part : std::span(tail.parts).first(std::min(tail.parts.size(), tailPartsListed))) {
        if (part.lost < Duration())
            break;
        parts.push_back({{"kind", part.part.kind == ReplayPart::Kind::Gap ? "gap" : "kernel"},
                         {"kernel", textOrNull(part.part.slot.name)},
                         {"op_type", textOrNull(part.part.opType)},
                         {"occurrence", part.part.slot.occurrence},
                         {"typical_us", microsJson(part.typical)},
                         {"in_tail_us", microsJson(part.inTail)},
                         {"lost_us", microsJson(part.lost)},
                         {"share", std::round(part.share * 1000) / 1000}});
    }
    return {{"count", tail.replays.size()}, {"excess_us", microsJson(tail.excess)}, {"parts", std::move(parts)}};
}

Json replayDetailsJson(const Run& run)
{
    Json list = Json::array();
    for (std::size_t index = 0; index < run.replays.size(); ++index) {
        const ReplaySeries& series = run.replays[index];
        if (!hasTasks(run, series))
            continue;
        const SeriesTimes times = seriesTimes(run, series);
        list.push_back({{"graph", series.graph},
                        {"process", run.process(series.process).label()},
                        {"measure", slug(series.measure)},
                        {"cut", std::ranges::count(series.replays, false, &Replay::complete)},
                        {"busy", distributionJson(times.busy)},
                        {"kernel_sum", distributionJson(times.kernelSum)},
                        {"host_call", distributionJson(times.hostCall)},
                        {"start_delay", distributionJson(times.startDelay)},
                        {"launch_latency", distributionJson(times.launchLatency)},
                        {"queued", distributionJson(times.queued)},
                        {"tail", tailJson(graphTail(run, idAt<SeriesId>(index)))}});
    }
    return list;
}

Json poolsJson(const Run& run)
{
    Json list = Json::array();
    for (const std::vector<SeriesId>& pool : layerPools(run)) {
        if (pool.size() == 1)
            continue;
        list.push_back(distributionJson(pooledDistribution(run, pool)));
        list.back().update({{"graphs", arrayOf(pool, [&](SeriesId id) { return run.series(id).graph; })},
                            {"process", run.process(run.series(pool.front()).process).label()}});
    }
    return list;
}

} // namespace

void addProfileKeys(Json& result, const Analysis& analysis)
{
    const Run& run = *analysis.run;
    std::vector<StepBreakdown> sums(run.profiles.size());
    for (const ProcessBreakdown& process : analysis.performance->processes) {
        for (const StepBreakdown& step : process.steps) {
            sums[indexOf(step.profile)].time += step.time;
            sums[indexOf(step.profile)].free += step.free;
        }
    }
    Json& profiles = result["profiles"] = Json::array();
    for (std::size_t index = 0; index < run.profiles.size(); ++index)
        profiles.push_back(profileJson(run, idAt<ProfileId>(index), sums[index]));
    Json& steps = result["steps"] = Json::array();
    for (const StepSeries& series : analysis.performance->steps) {
        steps.push_back(distributionJson(series.distribution));
        steps.back().update({{"process", run.process(series.process).label()},
                             {"measure", slug(series.measure)},
                             {"name", series.name()},
                             {"work", textOrNull(slug(series.kind.work))},
                             {"size", series.kind.size > 0 ? Json(series.kind.size) : Json()}});
    }
    result["replay_details"] = replayDetailsJson(run);
    result["replay_pools"] = poolsJson(run);
}

} // namespace npulens
