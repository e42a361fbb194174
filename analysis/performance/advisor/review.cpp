#include "analysis/performance/advisor/review.h"

#include "analysis/performance/advisor/kernel_opportunities.h"

#include <algorithm>
#include <future>
#include <set>

namespace npulens
{
namespace
{

/// Less than this share of the time is not worth a line.
constexpr double leastShare = 0.001;
/// Every replay has pauses between its tasks, which nothing removes.
constexpr double leastShareOfReplayGaps = 0.1;

constexpr std::array<std::pair<TimePart, OpportunityKind>, 10> lostParts{{
    {TimePart::Communication, OpportunityKind::ExposedCommunication},
    {TimePart::Update, OpportunityKind::GraphUpdate},
    {TimePart::GraphGaps, OpportunityKind::ReplayGaps},
    {TimePart::GarbageCollection, OpportunityKind::GarbageCollection},
    {TimePart::OperatorCompile, OpportunityKind::OperatorCompile},
    {TimePart::DataLoading, OpportunityKind::DataLoading},
    {TimePart::Sync, OpportunityKind::HostSync},
    {TimePart::BetweenGraphs, OpportunityKind::PiecewiseGaps},
    {TimePart::Launch, OpportunityKind::HostBound},
    {TimePart::Unexplained, OpportunityKind::HostBound},
}};

/// Compiling takes the host's time, of which the device misses only a part.
void addCompileCalls(const Profile& profile, ProfileId id, Opportunity& opportunity)
{
    std::vector<std::optional<bool>> compiles(profile.strings.size());
    Coverage calls;
    for (std::size_t index = 0; index < profile.hostEvents.size(); ++index) {
        const HostEvent& event = profile.hostEvents[index];
        std::optional<bool>& known = compiles[indexOf(event.name)];
        if (!known.has_value())
            known = idleCauseOf(profile.strings.view(event.name)) == TimePart::OperatorCompile;
        if (known == true) {
            calls.add(event.start, event.end());
            opportunity.addSample(HostEventPlace{id, idAt<HostEventId>(index)}, event.duration);
        }
    }
    opportunity.time += calls.length();
}

void addLostTime(const Run& run, ProfileId id, const TimeMap& map, const std::vector<StepBreakdown>& steps,
                 const std::vector<FusableChain>& chains, OpportunitySet& found)
{
    const Profile& profile = run.profile(id);
    DeviceTime time;
    Coverage judged;
    for (const StepBreakdown& step : steps) {
        if (!step.startUp) {
            time += step.time;
            judged.add(step.range.start, step.range.end);
        }
    }
    if (time.total() <= Duration())
        return;
    const bool hasTasks = profile.content != ProfileContent::Totals;
    for (const auto& [part, kind] : lostParts) {
        Opportunity& opportunity = found.of(kind);
        opportunity.gain += time[part];
        if (part == TimePart::OperatorCompile) {
            addCompileCalls(profile, id, opportunity);
            continue;
        }
        opportunity.time += time[part];
        const Coverage stretches = hasTasks ? judged.without(judged.without(map.of(part))) : Coverage();
        for (const Interval& stretch : stretches.intervals())
            opportunity.addSample(RangePlace{Clock::Epoch, stretch.start, stretch.end, profile.process},
                                  stretch.length());
    }
    addKernelOpportunities(run, id, judged, chains, found);
}

/// Ranks that have only totals do not tell why they idle, so they count only where no other does.
std::vector<const ProcessBreakdown*> processesToJudge(const Run& run, const std::vector<ProcessBreakdown>& all)
{
    std::vector<const ProcessBreakdown*> judged;
    for (const ProcessBreakdown& process : all) {
        if (process.time.total() > Duration())
            judged.push_back(&process);
    }
    const auto hasOnlyTotals = [&](const ProcessBreakdown* process) {
        return run.profile(process->steps.front().profile).content == ProfileContent::Totals;
    };
    if (!std::ranges::all_of(judged, hasOnlyTotals))
        std::erase_if(judged, hasOnlyTotals);
    return judged;
}

void takeMeans(const std::vector<const ProcessBreakdown*>& judged, std::map<ProcessId, OpportunitySet>& byProcess,
               PerformanceReview& review)
{
    const std::int64_t count = std::ssize(judged);
    OpportunitySet sums;
    for (const ProcessBreakdown* process : judged) {
        review.time += process->time;
        if (std::ranges::any_of(process->steps, [](const StepBreakdown& step) { return step.number && !step.startUp; }))
            review.stepCount += static_cast<double>(process->judgedSteps) / static_cast<double>(count);
        for (const auto& [key, own] : byProcess[process->process].all()) {
            Opportunity& sum = sums.of(key.first, key.second);
            sum.time += own.time;
            sum.gain += own.gain;
            for (const Opportunity::Sample& sample : own.evidence)
                sum.addSample(sample.place, sample.duration);
            sum.count += own.count - std::ssize(own.evidence);
        }
    }
    for (Duration& part : review.time.parts)
        part /= count;
    review.time.overlapped /= count;

    for (const auto& [key, sum] : sums.all()) {
        Opportunity& mean = review.opportunities.emplace_back(sum);
        mean.time /= count;
        mean.gain /= count;
        for (const ProcessBreakdown* process : judged) {
            if (byProcess[process->process].of(mean.kind, mean.opType).time * 2 >= mean.time)
                mean.processes.push_back(process->process);
        }
    }
}

std::optional<Opportunity> unequalStages(const PerformanceReview& review)
{
    const RankBalance& balance = review.balance;
    const PipelineStage* heavy = balance.heavyStage();
    if (heavy == nullptr)
        return std::nullopt;
    Duration mean{};
    for (const PipelineStage& stage : balance.stages)
        mean += stage.compute / std::ssize(balance.stages);
    const auto overSteps = [&](Duration each) {
        return std::chrono::duration_cast<Duration>(each * std::max(review.stepCount, 1.0));
    };
    Opportunity found{.kind = OpportunityKind::PipelineImbalance,
                      .time = overSteps(heavy->compute - balance.lightestStage().compute),
                      .gain = overSteps(heavy->compute - mean),
                      .processes = heavy->processes};
    for (const CollectiveSplit& split : balance.collectives) {
        const auto isHeavy = [&](const RankWait& rank) {
            return rank.longestWait == Place(split.place) && rank.stage != heavy->number;
        };
        if (std::ranges::any_of(balance.ranks, isHeavy))
            found.addSample(split.place, split.waiting().value_or(split.duration));
    }
    return found;
}

/// All ranks of a collective wait for its slowest link, so the worst one stands for all.
std::optional<Opportunity> slowestLink(const RankBalance& balance)
{
    if (balance.links.empty())
        return std::nullopt;
    const LinkUse& worst = balance.links.front();
    if (!worst.expectedGigabytesPerSecond)
        return std::nullopt;
    const double loss = 1 - worst.gigabytesPerSecond() / *worst.expectedGigabytesPerSecond;
    return Opportunity{.kind = OpportunityKind::SlowLink,
                       .time = worst.link.time,
                       .gain = std::chrono::duration_cast<Duration>(worst.link.time * loss),
                       .count = 1,
                       .processes = {worst.process}};
}

/// Stages and links explain a part of the exposed communication, and take that gain from it.
void splitCommunication(PerformanceReview& review)
{
    const auto exposed =
        std::ranges::find(review.opportunities, OpportunityKind::ExposedCommunication, &Opportunity::kind);
    if (exposed == review.opportunities.end() || review.balance.ranks.empty())
        return;
    // Transit that is longer than all the kernels cannot be hidden under them.
    Duration transit{};
    for (const RankWait& rank : review.balance.ranks)
        transit += rank.transit / std::ssize(review.balance.ranks);
    const Duration unavoidable = std::clamp(transit - review.time.compute(), Duration(), exposed->gain);
    std::vector<Opportunity> causes;
    for (std::optional<Opportunity> cause : {unequalStages(review), slowestLink(review.balance)}) {
        if (!cause)
            continue;
        cause->gain = std::min(cause->gain, exposed->gain);
        exposed->gain -= cause->gain;
        if (cause->evidence.empty())
            cause->evidence = exposed->evidence;
        causes.push_back(std::move(*cause));
    }
    exposed->gain = std::max(exposed->gain - unavoidable, Duration());
    std::ranges::move(causes, std::back_inserter(review.opportunities));
}

} // namespace

std::optional<Duration> PerformanceReview::perStep(Duration part) const
{
    return stepCount > 0 ? std::optional(std::chrono::duration_cast<Duration>(part / stepCount)) : std::nullopt;
}

const Opportunity* PerformanceReview::leading() const
{
    constexpr double leastShareOfHeadline = 0.02;
    return opportunities.empty() || shareOfTime(opportunities.front().gain) < leastShareOfHeadline
               ? nullptr
               : &opportunities.front();
}

PerformanceReview reviewPerformance(const Run& run)
{
    PerformanceReview review{.steps = stepSeries(run)};
    std::map<ProcessId, std::size_t> positions;
    std::map<ProcessId, OpportunitySet> byProcess;
    for (std::size_t index = 0; index < run.profiles.size(); ++index) {
        const Profile& profile = run.profiles[index];
        auto chains = std::async(std::launch::async, fusableChains, std::cref(profile));
        const TimeMap map(run, profile);
        const std::vector<StepBreakdown> steps = stepBreakdowns(run, idAt<ProfileId>(index), map);
        if (steps.empty())
            continue;
        addLostTime(run, idAt<ProfileId>(index), map, steps, chains.get(), byProcess[profile.process]);
        const auto [position, isNew] = positions.try_emplace(profile.process, review.processes.size());
        ProcessBreakdown& process = isNew ? review.processes.emplace_back(ProcessBreakdown{profile.process})
                                          : review.processes[position->second];
        for (const StepBreakdown& step : steps)
            process.add(step);
    }
    review.balance = rankBalance(run, review.processes);
    const std::vector<const ProcessBreakdown*> judged = processesToJudge(run, review.processes);
    if (judged.empty())
        return review;
    takeMeans(judged, byProcess, review);
    splitCommunication(review);
    std::erase_if(review.opportunities, [&](const Opportunity& each) {
        return review.shareOfTime(each.time) <
               (each.kind == OpportunityKind::ReplayGaps ? leastShareOfReplayGaps : leastShare);
    });
    std::ranges::stable_sort(review.opportunities, std::greater(), &Opportunity::gain);
    return review;
}

} // namespace npulens
