#include "analysis/host/bundle.h"

#include "analysis/host/tar_writer.h"
#include "analysis/input/json_file.h"
#include "analysis/text/format.h"
#include "analysis/text/tr.h"

#include <QBuffer>
#include <QDateTime>
#include <QFile>
#include <QSysInfo>

namespace npulens
{
namespace
{

constexpr int bundleVersion = 1;

std::int64_t addBytes(TarWriter& tar, const QString& name, QByteArray bytes)
{
    QBuffer buffer(&bytes);
    buffer.open(QIODevice::ReadOnly);
    return tar.add(name, buffer, bytes.size(), QDateTime::currentSecsSinceEpoch());
}

/// The file keeps its time, from which log stamps without a year get theirs. What is appended meanwhile stays out.
void addFile(TarWriter& tar, const QString& name, BundleItem& item, SecretMask& mask)
{
    QFile file(item.localPath);
    if (!openWantedPart(file, item))
        return;
    const std::int64_t wanted = file.size() - file.pos();
    const auto hide = [&](QByteArray& lines) { item.hiddenSecrets += mask.apply(lines); };
    item.storedBytes = item.mayHoldSecrets ? tar.add(name, file, wanted, item.modified, hide)
                                           : tar.add(name, file, wanted, item.modified);
    if (item.storedBytes < wanted) {
        item.status = ItemStatus::Partial;
        item.note = Tr::tr("Reading stopped after %1.").arg(formatBytes(item.storedBytes));
    }
}

Json objectOf(const std::map<QString, QString>& values)
{
    Json json = Json::object();
    for (const auto& [name, value] : values)
        json[name.toStdString()] = value;
    return json;
}

/// The key that marks a manifest comes first, since files are recognised by their start.
QByteArray manifestText(const Bundle& bundle)
{
    const QDateTime now = QDateTime::currentDateTime();
    nlohmann::ordered_json manifest{{"npulens_bundle", bundleVersion},
                                    {"npulens", NPULENS_VERSION},
                                    {"created", now.toOffsetFromUtc(now.offsetFromUtc()).toString(Qt::ISODate)},
                                    {"system", QSysInfo::prettyProductName()},
                                    {"kernel", QSysInfo::kernelVersion()},
                                    {"architecture", QSysInfo::currentCpuArchitecture()},
                                    {"chip", bundle.environment.chip},
                                    {"versions", objectOf(bundle.environment.versions)},
                                    {"variables", objectOf(bundle.environment.variables)},
                                    {"items", Json::array()}};
    if (bundle.place) {
        manifest["node"] = bundle.place->node;
        manifest["job"] = bundle.place->job;
        for (const QString& node : bundle.place->nodes)
            manifest["nodes"].push_back(node);
    }
    for (const BundleItem& item : bundle.items) {
        manifest["items"].push_back({{"path", item.name},
                                     {"source", item.source},
                                     {"status", slug(item.status)},
                                     {"bytes", item.storedBytes},
                                     {"hidden_secrets", item.hiddenSecrets},
                                     {"note", item.note}});
    }
    return QByteArray::fromStdString(manifest.dump(2)) + '\n';
}

} // namespace

QString slug(ItemStatus status)
{
    return QStringList{"collected", "partial", "missing", "failed", "timed-out", "left-out"}.at(
        static_cast<qsizetype>(status));
}

bool openWantedPart(QFile& file, BundleItem& item)
{
    if (!file.open(QIODevice::ReadOnly)) {
        item.status = ItemStatus::Failed;
        item.note = Tr::tr("It cannot be opened: %1.").arg(file.errorString());
        return false;
    }
    const std::int64_t size = file.size();
    if (item.tailBytes > 0 && size > item.tailBytes) {
        file.seek(size - item.tailBytes);
        file.readLine(item.tailBytes / 2); // The tail starts with a whole line.
        item.status = ItemStatus::Partial;
        item.note = Tr::tr("Only the last %1 of %2.").arg(formatBytes(size - file.pos()), formatBytes(size));
    }
    return true;
}

void writeBundle(Bundle& bundle, const QString& folder, int descriptor)
{
    TarWriter tar(descriptor, bundle.permissions);
    SecretMask mask;
    for (BundleItem& item : bundle.items) {
        const QString name = folder + '/' + item.name;
        if (!item.localPath.isEmpty()) {
            addFile(tar, name, item, mask);
        } else if (item.hasContent()) {
            item.hiddenSecrets = item.mayHoldSecrets ? mask.apply(item.output) : 0;
            item.storedBytes = addBytes(tar, name, item.output);
        }
    }
    addBytes(tar, folder + "/manifest.json", manifestText(bundle));
    tar.finish();
}

std::vector<Section> bundleSections(const Bundle& bundle, const QString& output)
{
    std::int64_t files = 0;
    std::int64_t bytes = 0;
    QStringList hidden;
    QStringList lacking;
    QStringList leftOut;
    for (const BundleItem& item : bundle.items) {
        files += item.hasContent() ? 1 : 0;
        bytes += item.storedBytes;
        if (item.hiddenSecrets > 0)
            hidden << item.source + ": " + counted(item.hiddenSecrets, Tr::tr("%1 secret"), Tr::tr("%1 secrets"));
        if (item.status != ItemStatus::Collected)
            (item.status == ItemStatus::LeftOut ? leftOut : lacking) << item.source + ": " + item.note;
    }

    const QString advice =
        bundle.redacted
            ? Tr::tr("%1, %2 before packing. Redaction goes by patterns: look through it before you share it.")
            : Tr::tr("%1, %2 before packing. Logs can hold prompts, addresses and user names, which --redact hides.");
    std::vector<Section> sections{
        {Tr::tr("Wrote %1").arg(output),
         {Paragraph{advice.arg(counted(files, Tr::tr("%1 file"), Tr::tr("%1 files")), formatBytes(bytes))}}}};
    if (bundle.redacted && !bundle.redacted->empty())
        sections.front().blocks.emplace_back(Paragraph{hiddenCounts(*bundle.redacted)});
    const auto addList = [&](const QString& title, QStringList lines) {
        constexpr qsizetype mostLines = 20;
        if (lines.size() > mostLines)
            lines = lines.first(mostLines) << Tr::tr("%1 more in manifest.json.").arg(lines.size() - mostLines);
        if (!lines.isEmpty())
            sections.push_back({title, {ItemList{lines}}});
    };
    addList(Tr::tr("Overwritten with asterisks"), hidden);
    addList(Tr::tr("Left out"), leftOut);
    addList(Tr::tr("Not collected, or only in part"), lacking);
    return sections;
}

} // namespace npulens
