#include "analysis/host/bundle.h"

#include "analysis/host/devices.h"
#include "analysis/host/python.h"
#include "analysis/input/decompressor.h"
#include "analysis/input/files.h"
#include "analysis/input/find_files.h"
#include "analysis/input/limits.h"
#include "analysis/input/outputs.h"
#include "analysis/input/parallel.h"
#include "analysis/input/unpack.h"
#include "analysis/inventory/inventory.h"
#include "analysis/platform/temporary_files.h"
#include "analysis/text/absolute_path.h"
#include "analysis/text/format.h"
#include "analysis/text/tr.h"

#include <QDateTime>
#include <QDir>
#include <QSet>

#include <algorithm>
#include <set>

namespace npulens
{
namespace
{

constexpr qsizetype kernelLogLines = 1000;
constexpr std::int64_t systemLogTailBytes = std::int64_t{1} << 20;
constexpr std::int64_t plogTailBytes = std::int64_t{64} << 20;
constexpr std::int64_t bytesPerLogFolder = std::int64_t{1} << 30;

ItemStatus statusAfter(ProgramEnd end)
{
    switch (end) {
    case ProgramEnd::Succeeded:
        return ItemStatus::Collected;
    case ProgramEnd::Missing:
        return ItemStatus::Missing;
    case ProgramEnd::TimedOut:
        return ItemStatus::TimedOut;
    case ProgramEnd::Failed:
        break;
    }
    return ItemStatus::Failed;
}

BundleItem outputItem(const QString& name, const QString& command, const ProgramOutput& output)
{
    return {.name = name,
            .source = command,
            .status = statusAfter(output.end),
            .note = output.problem,
            .output = output.text.toUtf8()};
}

struct Query {
    QString file;
    QString type;
    std::optional<int> chip;
};

/// Only a query on one chip gives the error code behind its health. The board's answer holds the firmware version.
std::vector<Query> queriesFor(int npu, const NpuSmi& smi)
{
    std::vector<Query> queries{{"health", "health", 0}};
    for (const NpuChip& chip : smi.chips) {
        if (chip.npu == npu && chip.chip > 0)
            queries.push_back({QStringLiteral("health_chip%1").arg(chip.chip), "health", chip.chip});
    }
    for (const auto& [file, type] : {std::pair{"error_counters", "ecc"},
                                     {"board_info", "board"},
                                     {"processes", "proc-mem"},
                                     {"temperature", "temp"},
                                     {"power", "power"},
                                     {"usages", "usages"}})
        queries.push_back({file, type});
    return queries;
}

std::vector<BundleItem> queryCard(const Host& host, int npu, const NpuSmi& smi)
{
    std::vector<BundleItem> items;
    bool hangs = false;
    for (const Query& query : queriesFor(npu, smi)) {
        const QString name = QStringLiteral("device_logs/device_%1/npu_smi/%2.txt").arg(npu).arg(query.file);
        const QString command = "npu-smi info " + queryArguments(query.type, npu, query.chip).join(' ');
        items.push_back(hangs ? BundleItem{name, command, ItemStatus::LeftOut, Tr::tr("An earlier query hung.")}
                              : outputItem(name, command, queryNpu(host, query.type, npu, query.chip)));
        hangs = hangs || items.back().status == ItemStatus::TimedOut;
    }
    return items;
}

/// The deepest folder that holds all of `paths`, so that rank0/job.log and rank1/job.log keep their names apart.
QDir commonParent(const QStringList& paths)
{
    QStringList common;
    for (const QString& path : paths) {
        const QStringList parts = QFileInfo(path).path().split('/');
        common = common.isEmpty() ? parts : QStringList(common.begin(), std::ranges::mismatch(common, parts).in1);
    }
    return {common.join('/') + '/'};
}

bool formatMayHoldSecrets(const InputFile& file)
{
    return file.format == Format::ProfileInfo ||
           (readerOf(file) != Reader::Profiles && readerOf(file) != Reader::Graphs);
}

class Gatherer
{
public:
    Gatherer(const Host& host, const CollectOptions& options) : m_host(host), m_options(options)
    {
        m_taken.insert(identityOf(options.output));
    }

    Bundle gather()
    {
        m_bundle.environment.variables = relevantVariables(m_host);
        m_bundle.place = m_options.place;
        hideSecrets(m_bundle.environment);
        addDevices();
        addKernelLog();
        addVersions();
        addGivenPaths();
        addInspectionLog();
        addRecentLogs(cannLogFolder(m_host), "plog", plogTailBytes);
        addRecentLogs(m_host.root + "/var/log/npu", "device_logs/driver_logs", systemLogTailBytes);
        m_bundle.permissions = permissionsAfter(m_read, m_options.output);
        m_bundle.unpacked.push_back(m_temporary);
        if (m_options.redact)
            redactBundle(m_bundle);
        return m_bundle;
    }

private:
    void note(const QString& name, const QString& source, ItemStatus status, const QString& reason)
    {
        m_bundle.items.push_back({name, source, status, reason});
    }

    /// A file within an archive has no other name than its path.
    static QString identityOf(const QString& path)
    {
        const QString real = QFileInfo(path).canonicalFilePath();
        return real.isEmpty() ? path : real;
    }

    /// A file goes in once, under the first name asked for: twice, its errors would count twice.
    void addPlainFile(const QString& name, const InputFile& file, std::int64_t tailBytes = 0)
    {
        if (m_taken.contains(identityOf(file.path)))
            return;
        m_taken.insert(identityOf(file.path));
        m_read << file.path;
        if (file.origin && file.origin->job)
            m_bundle.origins.insert(file.origin);
        const QString plainName = withoutPackingSuffix(name);
        m_bundle.items.push_back({.name = m_names.contains(plainName) ? name : plainName,
                                  .source = file.path,
                                  .status = file.lacking ? ItemStatus::Partial : ItemStatus::Collected,
                                  .note = file.note.text(),
                                  .localPath = file.localPath,
                                  .modified = file.modified,
                                  .mayHoldSecrets = formatMayHoldSecrets(file),
                                  .isDatabase = file.format == Format::ProfileDb,
                                  .tailBytes = tailBytes});
        m_names.insert(m_bundle.items.back().name);
    }

    /// Unpacks it first, since secrets can be hidden only in plain text.
    void addFile(const QString& name, InputFile file, std::int64_t tailBytes)
    {
        try {
            const Peek start = peek(file.localPath);
            if (isArchive(start.head.toStdString()))
                return note(name, file.path, ItemStatus::LeftOut, Tr::tr("It is an archive. Name it to collect it."));
            if (start.packed)
                m_unpacker.makePlain(file);
            addPlainFile(name, file, tailBytes);
        } catch (const FileError& error) {
            note(name, file.path, ItemStatus::Failed, error.message());
        }
    }

    void addFile(const QString& name, const QString& path, std::int64_t tailBytes = 0)
    {
        if (const QFileInfo info(path); info.exists())
            addFile(name, {.path = path, .localPath = path, .modified = info.lastModified().toSecsSinceEpoch()},
                    tailBytes);
        else
            note(name, path, ItemStatus::Missing, Tr::tr("There is no such file or folder."));
    }

    void setVersion(const QString& product, const QString& version)
    {
        if (!version.isEmpty())
            m_bundle.environment.versions.emplace(product, version);
    }

    void addDevices()
    {
        const ProgramOutput table = npuSmiInfo(m_host);
        m_bundle.items.push_back(outputItem("host/npu-smi-info.txt", "npu-smi info", table));
        if (table.end == ProgramEnd::Missing)
            return;
        const NpuSmi smi = parseNpuSmi(table.text);
        setVersion("driver", smi.version);

        std::set<int> wanted(m_options.npus.begin(), m_options.npus.end());
        for (const NpuChip& chip : smi.chips) {
            m_bundle.environment.chip = chip.name;
            if (m_options.npus.empty())
                wanted.insert(chip.npu);
        }
        constexpr int cardsAtOnce = 8;
        const std::vector<int> npus(wanted.begin(), wanted.end());
        std::vector<std::vector<BundleItem>> answers(npus.size());
        parallelFor(npus.size(), cardsAtOnce,
                    [&](std::size_t index) { answers[index] = queryCard(m_host, npus[index], smi); });
        for (const std::vector<BundleItem>& items : answers)
            m_bundle.items.insert(m_bundle.items.end(), items.begin(), items.end());
    }

    void addKernelLog()
    {
        ProgramOutput log = runOnHost(m_host, "dmesg", {"-T"}, m_host.queryLimit);
        const QStringList lines = log.text.split('\n', Qt::SkipEmptyParts);
        log.text = lines.last(std::min(lines.size(), kernelLogLines)).join('\n') + '\n';
        m_bundle.items.push_back(outputItem("device_logs/dmesg_full.txt", "dmesg -T", log));
    }

    void addVersions()
    {
        const CannInstall cann = findCann(m_host);
        setVersion("CANN", cann.version);
        if (cann.versionFile.isEmpty())
            note("host/cann.info", "CANN", ItemStatus::Missing,
                 Tr::tr("No install that states its version was found."));
        else
            addFile("host/cann.info", cann.versionFile);
        for (const QString& part : QStringList{"driver", "firmware"}) {
            setVersion(part, versionIn(hdkVersionFile(m_host, part)));
            addFile("host/" + part + ".info", hdkVersionFile(m_host, part));
        }

        PythonReport python = installedPackages(m_host);
        python.facts.erase("executable");
        for (const auto& [product, version] : python.facts)
            setVersion(product, version);
        if (python.end != ProgramEnd::Succeeded)
            note("manifest.json", "python3", statusAfter(python.end), python.problem);
    }

    void addGivenPaths()
    {
        QStringList paths;
        for (const QString& path : m_options.paths)
            paths << cleanAbsolutePath(path);
        const QDir parent = commonParent(paths);
        const Inventory inventory = takeInventory(paths, m_context, LinkPolicy::StayInside);
        m_bundle.unpacked.push_back(inventory.unpacked);
        for (const InputFile& file : inventory.files) {
            const QString name = "files/" + parent.relativeFilePath(file.path);
            if (m_taken.contains(identityOf(file.path)))
                continue;
            if (readerOf(file) && namesForeignFile(identityOf(file.path))) { // As `collect *` names them.
                note(name, file.path, ItemStatus::LeftOut, Tr::tr("It is not a log, a profile or a graph."));
            } else if (readerOf(file)) {
                addPlainFile(name, file);
                addJournals(name, file);
            } else if (file.status != InputStatus::Read) {
                note(name, file.path, file.lacking ? ItemStatus::Failed : ItemStatus::LeftOut, file.note.text());
            }
            if (file.format == Format::Archive)
                m_read << file.path;
        }
    }

    /// The rows that a database's writer has not yet moved into it.
    void addJournals(const QString& name, const InputFile& file)
    {
        for (const char* suffix : {"-wal", "-journal"}) {
            const QString path = file.path + suffix;
            if (file.format == Format::ProfileDb && QFileInfo(path).size() > 0 && !QFileInfo(path).isSymLink())
                addPlainFile(name + suffix,
                             {.path = path, .localPath = path, .modified = file.modified, .format = file.format});
        }
    }

    /// A site's own inspection job writes it, so it has no one fixed place.
    void addInspectionLog()
    {
        const QString besideDriverLogs = m_host.root + "/var/log/npu/cron_npu.log";
        addFile("device_logs/cron_full.txt",
                QFileInfo::exists(besideDriverLogs) ? besideDriverLogs : m_host.root + "/var/log/cron_npu.log",
                systemLogTailBytes);
    }

    /// The newest files first, until the folder's share of the bundle is used up.
    void addRecentLogs(const QString& folder, const QString& name, std::int64_t tailBytes)
    {
        if (!QFileInfo(folder).isDir())
            return note(name, folder, ItemStatus::Missing, Tr::tr("There is no such file or folder."));

        const QDir base(QDir::current().absoluteFilePath(folder));
        const std::int64_t oldest = QDateTime::currentSecsSinceEpoch() - std::chrono::seconds(m_options.logAge).count();
        std::vector<InputFile> files =
            findFiles({base.path()}, *m_temporary, limits::files, m_host.stop, LinkPolicy::StayInside);
        std::ranges::stable_sort(files, std::greater(), &InputFile::modified);
        std::int64_t bytes = 0;
        const auto exceedsBudget = [&](const InputFile& file) {
            bytes += std::min(file.size, tailBytes);
            return bytes > bytesPerLogFolder;
        };
        std::int64_t tooOld = 0;
        std::int64_t tooMuch = 0;
        for (const InputFile& file : files) {
            const QString relative = base.relativeFilePath(file.path);
            if (relative.startsWith(u"security/"))
                continue;
            const QString inBundle = QDir::cleanPath(name + '/' + relative);
            if (file.status == InputStatus::Skipped)
                note(inBundle, file.path, file.lacking ? ItemStatus::Failed : ItemStatus::LeftOut, file.note.text());
            else if (file.modified < oldest)
                ++tooOld;
            else if (!relative.contains(u".log"))
                continue; // Black-box and core dumps lie among the logs.
            else if (exceedsBudget(file))
                ++tooMuch;
            else
                addFile(inBundle, file, tailBytes);
        }
        if (tooOld > 0) {
            note(name, folder, ItemStatus::LeftOut,
                 Tr::tr("Files older than %1 h: %2. See --since.").arg(m_options.logAge.count()).arg(tooOld));
        }
        if (tooMuch > 0) {
            note(name, folder, ItemStatus::LeftOut,
                 Tr::tr("Files past the limit of %1: %2.").arg(formatBytes(bytesPerLogFolder)).arg(tooMuch));
        }
    }

    const Host& m_host;
    const CollectOptions& m_options;
    LoadContext m_context{.stop = m_host.stop};
    std::shared_ptr<TemporaryFiles> m_temporary = std::make_shared<TemporaryFiles>();
    Unpacker m_unpacker{*m_temporary, m_context, limits::unpackedBytes};
    Bundle m_bundle;
    QSet<QString> m_taken;
    QSet<QString> m_names;
    QStringList m_read;
};

} // namespace

Bundle gatherBundle(const Host& host, const CollectOptions& options)
{
    return Gatherer(host, options).gather();
}

} // namespace npulens
