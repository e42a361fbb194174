#include "analysis/run/run.h"

#include "analysis/text/absolute_path.h"

#include <QDir>

#include <algorithm>

namespace npulens
{
namespace
{

bool isSameProcess(const Process& known, const Process& seen)
{
    if (!known.node.isEmpty() && !seen.node.isEmpty() && known.node != seen.node)
        return false;
    // Containers repeat pids from host to host, so ranks that differ overrule an equal pid.
    if (known.rank && seen.rank && known.rank != seen.rank)
        return false;
    if (known.pid && seen.pid)
        return known.pid == seen.pid;
    if (known.rank && seen.rank)
        return true;
    return known.pid == seen.pid && known.rank == seen.rank && known.name == seen.name && known.node == seen.node;
}

} // namespace

ProcessId Run::addProcess(const Process& seen)
{
    const auto known = std::ranges::find_if(processes, [&](const Process& each) { return isSameProcess(each, seen); });
    if (known == processes.end()) {
        processes.push_back(seen);
        return idAt<ProcessId>(processes.size() - 1);
    }
    if (known->name.isEmpty())
        known->name = seen.name;
    if (known->node.isEmpty()) {
        known->node = seen.node;
        known->role = seen.role;
    }
    if (!known->pid)
        known->pid = seen.pid;
    if (!known->rank)
        known->rank = seen.rank;
    return idAt<ProcessId>(known - processes.begin());
}

bool Run::hasReadableInput() const
{
    return std::ranges::any_of(inputs, [](const InputFile& file) {
        return file.status != InputStatus::Skipped && file.format != Format::Archive;
    });
}

const ClusterJob* Run::clusterJob() const
{
    const ClusterJob* job = nullptr;
    for (const InputFile& file : inputs) {
        if (file.origin && file.origin->job && (!job || job->missing.isEmpty()))
            job = file.origin->job.get();
    }
    return job;
}

const ReplaySeries* Run::busiestSeries() const
{
    const auto weight = [](const ReplaySeries& series) {
        const auto complete = std::ranges::count(series.replays, true, &Replay::complete);
        return std::tuple(complete > 0, -static_cast<int>(series.measure), complete);
    };
    const auto busiest = std::ranges::max_element(replays, {}, weight);
    return busiest != replays.end() && std::get<bool>(weight(*busiest)) ? &*busiest : nullptr;
}

QString Run::shortPath(const InputFile& file) const
{
    const QString root = paths.size() == 1 ? QDir::cleanPath(paths.first()) + '/' : QString();
    return file.path.startsWith(root) ? file.path.sliced(root.size()) : file.path;
}

QString Run::name() const
{
    if (!title.isEmpty() || paths.isEmpty())
        return title;
    return cleanAbsolutePath(paths.first()).section('/', -1);
}

} // namespace npulens
