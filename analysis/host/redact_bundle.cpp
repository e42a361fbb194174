#include "analysis/host/bundle.h"

#include "analysis/input/files.h"
#include "analysis/platform/temporary_files.h"
#include "analysis/text/tr.h"

#include <QFile>
#include <QSysInfo>

namespace npulens
{
namespace
{

/// Gives the part of the item's file that is wanted to `take`, in blocks that cut no value in two.
template <typename Take>
void forEachBlock(BundleItem& item, Take take)
{
    constexpr qsizetype blockBytes = 1 << 20;
    QFile file(item.localPath);
    if (!openWantedPart(file, item))
        return;
    for (const std::int64_t end = file.size(); file.pos() < end;) {
        QByteArray block = file.read(blockBytes);
        if (block.isEmpty())
            throw FileError(file.errorString());
        if (!block.endsWith('\n'))
            block += file.readLine(blockBytes);
        // A trace is one line.
        if (const qsizetype cut = block.lastIndexOf(',') + 1; cut > 0 && !block.endsWith('\n') && file.pos() < end) {
            file.seek(file.pos() - (block.size() - cut));
            block.truncate(cut);
        }
        take(QString::fromUtf8(block));
    }
}

Redactor redactorFor(Bundle& bundle)
{
    Redactor redactor(Hiding::Everything);
    redactor.learnHost(QSysInfo::machineHostName());
    std::set<QString> nodes;
    for (const auto& origin : bundle.origins) {
        nodes.insert(origin->node);
        nodes.insert(origin->job->nodes.begin(), origin->job->nodes.end());
    }
    for (const QString& node : nodes)
        redactor.learnHost(node);
    redactor.learn(bundle.environment);
    for (BundleItem& item : bundle.items) {
        for (const QString& text : {item.name, item.source, QString::fromUtf8(item.output)})
            redactor.learn(text);
        if (!item.localPath.isEmpty())
            forEachBlock(item, [&](const QString& block) { redactor.learn(block); });
    }
    return redactor;
}

void replaceByRedactedCopy(BundleItem& item, Redactor& redactor, TemporaryFiles& temporary)
{
    QFile copy(temporary.create());
    const auto require = [&](bool succeeded) {
        if (!succeeded)
            throw FileError(copy.errorString());
    };
    require(copy.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    forEachBlock(item, [&](const QString& block) {
        const QByteArray bytes = redactor.redacted(block).toUtf8();
        require(copy.write(bytes) == bytes.size());
    });
    item.localPath = item.hasContent() ? copy.fileName() : QString();
    item.tailBytes = 0;
}

} // namespace

void redactBundle(Bundle& bundle)
{
    for (BundleItem& item : bundle.items) {
        if (item.isDatabase)
            item = {item.name, item.source, ItemStatus::LeftOut, Tr::tr("A database cannot be redacted.")};
    }
    Redactor redactor = redactorFor(bundle);
    const auto temporary = std::make_shared<TemporaryFiles>();
    bundle.unpacked.push_back(temporary);
    for (auto& [name, value] : bundle.environment.variables)
        value = redactor.redacted(value);
    for (BundleItem& item : bundle.items) {
        if (!item.localPath.isEmpty())
            replaceByRedactedCopy(item, redactor, *temporary);
        item.mayHoldSecrets = false;
        item.output = redactor.redacted(QString::fromUtf8(item.output)).toUtf8();
        item.name = redactor.redacted(item.name).remove('<').remove('>'); // Windows has no such names.
        item.source = redactor.redacted(item.source);
        item.note = redactor.redacted(item.note);
    }
    bundle.redacted = redactor.hidden();
}

} // namespace npulens
