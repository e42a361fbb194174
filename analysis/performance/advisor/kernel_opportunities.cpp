#include "analysis/performance/advisor/kernel_opportunities.h"

#include <algorithm>
#include <cmath>

namespace npulens
{
namespace
{

/// A clock varies by less than this on its own.
constexpr double lowFrequencyShare = 0.95;

/// The instants in which two or more of the tasks run.
template <typename Accepts>
Coverage overlapsOf(const Profile& profile, Accepts accepts)
{
    Coverage overlaps;
    Time busyUntil = Time::min();
    for (const DeviceTask& task : profile.tasks) {
        if (!accepts(profile.typeOf(task)))
            continue;
        overlaps.add(task.start, std::max(task.start, std::min(task.end(), busyUntil)));
        busyUntil = std::max(busyUntil, task.end());
    }
    return overlaps;
}

bool computes(const TaskType& type)
{
    return type.kind == TaskKind::Kernel && !type.communicates;
}

/// By task type. A scheduler on the AI CPU runs beside the kernels that it starts, and is no fall-back.
std::vector<std::optional<OpportunityKind>> avoidableTypes(const Profile& profile)
{
    const auto onAiCpu = [&](const TaskType& type) {
        return computes(type) && profile.strings.view(type.core) == "AI_CPU";
    };
    const Coverage overlaps =
        std::ranges::any_of(profile.taskTypes, onAiCpu) ? overlapsOf(profile, computes) : Coverage();
    std::vector<Duration> aloneLessBeside(profile.taskTypes.size());
    for (const DeviceTask& task : profile.tasks)
        aloneLessBeside[task.type] += task.duration - 2 * overlaps.lengthWithin({task.start, task.end()});
    std::vector<std::optional<OpportunityKind>> kinds(profile.taskTypes.size());
    for (std::size_t index = 0; index < kinds.size(); ++index) {
        const TaskType& type = profile.taskTypes[index];
        const std::string_view opType = profile.strings.view(type.opType);
        if (onAiCpu(type) && aloneLessBeside[index] > Duration())
            kinds[index] = OpportunityKind::AiCpu;
        else if (computes(type) && (opType == "TransData" || opType == "Transpose" || opType == "TransposeD"))
            kinds[index] = OpportunityKind::LayoutConversion;
        else if (computes(type) && opType == "Cast")
            kinds[index] = OpportunityKind::TypeConversion;
    }
    return kinds;
}

/// The clock of one process, against the highest that any device of the run reached.
class CoreClock
{
public:
    CoreClock(const Run& run, ProcessId process)
    {
        for (const Counter& counter : run.counters) {
            if (counter.samples.empty() || counter.clock != Clock::Epoch ||
                !counter.name.text().startsWith("AI Core Freq"))
                continue;
            m_highest = std::max(m_highest, std::ranges::max(counter.samples, {}, &CounterSample::value).value);
            if (counter.process == process)
                m_samples = counter.samples;
        }
    }

    /// The share of its time that a kernel which starts then loses.
    double lossAt(Time time) const
    {
        const auto next = std::ranges::upper_bound(m_samples, time, {}, &CounterSample::time);
        const double frequency = next == m_samples.begin() ? 0 : std::prev(next)->value;
        return frequency > 0 && frequency < lowFrequencyShare * m_highest ? 1 - frequency / m_highest : 0;
    }

private:
    std::span<const CounterSample> m_samples;
    double m_highest = 0;
};

} // namespace

void addKernelOpportunities(const Run& run, ProfileId id, const Coverage& judged,
                            const std::vector<FusableChain>& chains, OpportunitySet& found)
{
    const Profile& profile = run.profile(id);
    const Coverage gainful = judged.without(
        overlapsOf(profile, [](const TaskType& type) { return type.kind == TaskKind::Kernel || type.communicates; }));
    const auto gainOf = [&](const DeviceTask& task) { return gainful.lengthWithin({task.start, task.end()}); };
    const std::vector<std::optional<OpportunityKind>> kinds = avoidableTypes(profile);

    std::vector<bool> fused(profile.tasks.size());
    for (const FusableChain& chain : chains) {
        Opportunity& fusion = found.of(OpportunityKind::Fusion, QString::fromLatin1(chain.fusedOperator));
        // The fused kernel takes no less than the longest of those that it replaces.
        const TaskId longest =
            std::ranges::max(chain.tasks, {}, [&](TaskId task) { return profile.task(task).duration; });
        Duration time{};
        for (const TaskId task : chain.tasks) {
            time += profile.task(task).duration;
            fusion.gain += task == longest ? Duration() : gainOf(profile.task(task));
            fused[indexOf(task)] = true;
        }
        fusion.time += time;
        fusion.addSample(RangePlace{Clock::Epoch, profile.task(chain.tasks.front()).start,
                                    profile.task(chain.tasks.back()).end(), profile.process},
                         time);
    }

    const CoreClock clock(run, profile.process);
    std::vector<Opportunity*> ofType(kinds.size());
    for (std::size_t index = 0; index < profile.tasks.size(); ++index) {
        const DeviceTask& task = profile.tasks[index];
        if (fused[index] || !computes(profile.typeOf(task)))
            continue;
        const std::optional<OpportunityKind> kind = kinds[task.type];
        const double loss = kind ? 1 : clock.lossAt(task.start);
        if (loss <= 0)
            continue;
        Opportunity*& opportunity = ofType[task.type];
        if (opportunity == nullptr)
            opportunity = kind ? &found.of(*kind, profile.strings.text(profile.typeOf(task).opType))
                               : &found.of(OpportunityKind::LowFrequency);
        opportunity->time += task.duration;
        opportunity->gain += std::chrono::duration_cast<Duration>(gainOf(task) * loss);
        opportunity->addSample(TaskPlace{id, idAt<TaskId>(index)}, task.duration);
    }
}

} // namespace npulens
