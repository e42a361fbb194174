#include "analysis/inventory/bundle_origins.h"

#include "analysis/input/files.h"
#include "analysis/input/json_file.h"

#include <QDateTime>
#include <QHash>
#include <QSet>

#include <algorithm>

namespace npulens
{
namespace
{

QString textAt(const Json& object, const char* key)
{
    return object.contains(key) && object[key].is_string() ? object[key].get<QString>() : QString();
}

struct Manifest {
    QString folder;
    QString shelf; ///< Where the bundle was put: the folder of its archive, or of its unpacked folder.
    QString node;
    QString job;
    QStringList nodes;
    QDateTime created;
};

Manifest readManifest(const InputFile& file, const QSet<QString>& archives)
{
    const QString above = file.path.section('/', 0, -3);
    // In a bundle of bundles, each has become a folder of its name.
    const bool wasPacked = archives.contains(above) || above.endsWith(u".tar.gz") || above.endsWith(u".tgz");
    Manifest manifest{.folder = file.path.chopped(file.fileName().size()),
                      .shelf = wasPacked ? above.section('/', 0, -2) : above};
    try {
        const Json json = readJsonFile(file.localPath);
        manifest.node = textAt(json, "node");
        manifest.job = textAt(json, "job");
        manifest.created = QDateTime::fromString(textAt(json, "created"), Qt::ISODate);
        for (const Json& node : json.contains("nodes") ? json["nodes"] : Json()) {
            if (node.is_string())
                manifest.nodes << node.get<QString>();
        }
    } catch (const FileError&) {
        return manifest; // The reader of the run's devices says what is wrong with it.
    }
    return manifest;
}

/// Whether a later bundle of another job's number makes up for one that `job` lacks. That of a job on as many nodes
/// does not: it has only used the same folder.
bool isMadeUpBy(const ClusterJob& job, const Manifest& other)
{
    return job.missing.contains(other.node) && (other.job.isEmpty() || other.nodes.size() < job.nodes.size());
}

/// By the folders of the bundles.
QHash<QString, std::shared_ptr<const BundleOrigin>> originsOf(std::vector<Manifest> manifests)
{
    std::ranges::stable_sort(manifests, {},
                             [](const Manifest& each) { return std::pair(each.created, -each.nodes.size()); });
    QHash<QString, std::shared_ptr<const BundleOrigin>> origins;
    QHash<QString, std::shared_ptr<ClusterJob>> jobs;
    QHash<QString, std::shared_ptr<ClusterJob>> latestOnShelf;
    for (const Manifest& manifest : manifests) {
        std::shared_ptr<ClusterJob> job;
        if (!manifest.node.isEmpty()) {
            // One allocation can run many experiments, and each node may have a folder of its own.
            const QString shelf = QString(manifest.shelf).remove(manifest.node);
            const QString id = manifest.job + ' ' + shelf;
            std::shared_ptr<ClusterJob>& neighbour = latestOnShelf[shelf];
            if (!jobs.contains(id)) {
                jobs[id] = neighbour && isMadeUpBy(*neighbour, manifest)
                               ? neighbour
                               : std::make_shared<ClusterJob>(ClusterJob{id, manifest.nodes, manifest.nodes});
            }
            neighbour = job = jobs[id];
            job->missing.removeOne(manifest.node);
        }
        origins[manifest.folder] =
            std::make_shared<const BundleOrigin>(BundleOrigin{manifest.folder, manifest.node, job});
    }
    return origins;
}

} // namespace

void noteBundleOrigins(std::span<InputFile> files)
{
    QSet<QString> archives;
    std::vector<Manifest> manifests;
    for (const InputFile& file : files) {
        if (file.format == Format::Archive)
            archives.insert(file.path);
        else if (file.format == Format::DeviceReport && file.fileName() == u"manifest.json")
            manifests.push_back(readManifest(file, archives));
    }
    const auto origins = originsOf(std::move(manifests));
    for (InputFile& file : files) {
        for (QString folder = file.path; !origins.isEmpty() && !file.origin && !folder.isEmpty();) {
            folder.chop(1);
            folder.truncate(folder.lastIndexOf('/') + 1);
            file.origin = origins.value(folder);
        }
    }
}

} // namespace npulens
