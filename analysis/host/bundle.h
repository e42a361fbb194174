#pragma once

#include "analysis/document/document.h"
#include "analysis/document/redactor.h"
#include "analysis/host/cluster_place.h"
#include "analysis/run/bundle_origin.h"
#include "analysis/run/environment.h"

#include <filesystem>
#include <memory>
#include <set>
#include <vector>

class QFile;

namespace npulens
{

enum class ItemStatus : std::uint8_t { Collected, Partial, Missing, Failed, TimedOut, LeftOut };

QString slug(ItemStatus status);

/// One thing that a bundle holds, or should have held.
struct BundleItem {
    QString name;   ///< Its path in the bundle.
    QString source; ///< The command or the file that it comes from.
    ItemStatus status = ItemStatus::Collected;
    QString note; ///< Why it is not there, or not whole.

    QString localPath;          ///< The file that holds the content. Empty: `output` does.
    std::int64_t modified = 0;  ///< Of the file, in seconds since the epoch.
    bool mayHoldSecrets = true; ///< False for traces, tables, graphs and binary files, which go in as they are.
    bool isDatabase = false;
    QByteArray output;
    std::int64_t tailBytes = 0; ///< Only this much of the file's end is wanted; 0: all of it.
    std::int64_t storedBytes = 0;
    std::int64_t hiddenSecrets = 0;

    bool hasContent() const { return status == ItemStatus::Collected || status == ItemStatus::Partial; }
};

struct Bundle {
    Environment environment;
    std::optional<ClusterPlace> place;
    std::vector<BundleItem> items;
    std::set<std::shared_ptr<const BundleOrigin>> origins; ///< The nodes' bundles that are collected again.
    std::optional<std::vector<HiddenValue>> redacted;
    std::filesystem::perms permissions = std::filesystem::perms::all; ///< The most that its inputs allow.
    std::vector<std::shared_ptr<const void>> unpacked; ///< Keeps the files that BundleItem::localPath may name.
};

struct CollectOptions {
    QStringList paths;
    std::vector<int> npus;         ///< The cards to query; empty: all.
    std::chrono::hours logAge{24}; ///< Older plog and driver logs stay out.
    QString output;                ///< Never goes into the bundle, though `paths` may hold it.
    bool redact = false;
    std::optional<ClusterPlace> place; ///< Set where each node of a job writes a bundle.
};

/// Runs the queries and lists the files. It starts no work on a device; what cannot be had becomes a note.
Bundle gatherBundle(const Host& host, const CollectOptions& options);

/// Hides hosts, addresses, user names and prompts too, in contents and names. Throws FileError.
void redactBundle(Bundle& bundle);

/// Opens the item's file at the start of its wanted tail. Notes on the item what is thereby lost.
bool openWantedPart(QFile& file, BundleItem& item);

/// Writes the items and manifest.json below `folder` as a .tar.gz, with secrets hidden, and notes on each item how that
/// went. Throws FileError if the output cannot be written.
void writeBundle(Bundle& bundle, const QString& folder, int descriptor);

/// What `collect` prints once the bundle is written.
std::vector<Section> bundleSections(const Bundle& bundle, const QString& output);

} // namespace npulens
