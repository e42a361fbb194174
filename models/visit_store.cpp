#include "models/visit_store.h"

#include "analysis/input/files.h"
#include "analysis/input/json_file.h"
#include "analysis/input/outputs.h"
#include "analysis/run/run_paths.h"
#include "analysis/text/absolute_path.h"
#include "analysis/text/tr.h"

#include <QCryptographicHash>
#include <QDir>
#include <QStandardPaths>

namespace npulens
{
namespace
{

QString visitPath(const Run& run, const QString& name)
{
    const QStringList paths = absolutePaths(run);
    const QByteArray key =
        QCryptographicHash::hash((paths + QStringList(name)).join('\n').toUtf8(), QCryptographicHash::Sha256);
    return paths.isEmpty() ? QString()
                           : QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) +
                                 "/npulens/visits/" + key.toHex().left(32) + ".json";
}

/// No run is called this.
const QString overviewName = QStringLiteral("\n");

void writeVisitFile(const QString& path, const Json& json)
{
    if (path.isEmpty())
        return;
    QDir().mkpath(QFileInfo(path).path());
    writeFileAtomically(path, jsonText(json), ownerOnly);
}

std::int64_t bytesRead(const Run& run)
{
    std::int64_t bytes = 0;
    for (const InputFile& file : run.inputs)
        bytes += readerOf(file) ? file.size : 0;
    return bytes;
}

Json storedPlace(const Run& run, const Place& place)
{
    if (const auto* line = std::get_if<LinePlace>(&place))
        return {{"path", cleanAbsolutePath(run.input(line->file).path)}, {"line", line->line}};
    if (const auto* range = std::get_if<RangePlace>(&place)) {
        return {{"epoch", range->clock == Clock::Epoch},
                {"start_ns", range->start.time_since_epoch().count()},
                {"end_ns", range->end.time_since_epoch().count()}};
    }
    return nullptr;
}

Place restoredPlace(const Run& run, const Json& json)
{
    if (json.contains("start_ns")) {
        const auto timeAt = [&](const char* key) { return Time(Duration(json.at(key).get<std::int64_t>())); };
        return RangePlace{json.at("epoch") ? Clock::Epoch : Clock::LogLocal, timeAt("start_ns"), timeAt("end_ns")};
    }
    for (const LogFile& log : json.contains("line") ? std::span(run.logs.files) : std::span<const LogFile>()) {
        const auto line = json.at("line").get<LineNumber>();
        if (cleanAbsolutePath(run.input(log.file).path) == json.at("path").get<QString>() &&
            line >= log.stretch.firstLine && line <= log.lastLine)
            return LinePlace{log.file, line};
    }
    return {};
}

Visit visitFrom(const Run& run, const Json& json)
{
    if (json.at("version") != VisitStore::formatVersion)
        throw FileError(Tr::tr("It was written by a later npulens."));
    Visit visit{.reportNotes = json.at("report_notes").get<QString>()};
    if (json.at("bytes") == bytesRead(run)) {
        visit.view = json.at("view").get<QString>();
        visit.selection = restoredPlace(run, json.at("selection"));
    }
    for (const Json& each : json.at("notes")) {
        RunNote note{restoredPlace(run, each.at("place")), each.at("where").get<QString>(),
                     each.at("quote").get<QString>(), each.at("text").get<QString>()};
        // The note is kept, though another line now stands where its own did.
        if (std::holds_alternative<LinePlace>(note.place) && noteOn(run, note.place)->quote != note.quote)
            note.place = {};
        visit.notes.push_back(std::move(note));
    }
    return visit;
}

} // namespace

Visit VisitStore::load(const Run& run)
{
    const QString path = visitPath(run, run.title);
    try {
        return QFileInfo::exists(path) ? visitFrom(run, readJsonFile(path)) : Visit();
    } catch (const FileError& error) {
        throw FileError(path + ": " + error.message());
    } catch (const Json::exception&) {
        throw FileError(path + ": " + Tr::tr("It is damaged."));
    }
}

void VisitStore::save(const Run& run, const Visit& visit)
{
    const QString path = visitPath(run, run.title);
    Json json{{"version", formatVersion},
              {"paths", absolutePaths(run)},
              {"run", run.title},
              {"bytes", bytesRead(run)},
              {"view", visit.view},
              {"selection", storedPlace(run, visit.selection)},
              {"report_notes", visit.reportNotes},
              {"notes", Json::array()}};
    for (const RunNote& note : visit.notes)
        json["notes"].push_back({{"place", storedPlace(run, note.place)},
                                 {"where", note.where},
                                 {"quote", note.quote},
                                 {"text", note.text}});
    writeVisitFile(path, json);
}

QString VisitStore::lastRun(const Run& any, std::size_t count)
{
    try {
        const Json json = readJsonFile(visitPath(any, overviewName));
        return json.at("runs") == count ? json.at("last").get<QString>() : QString();
    } catch (const std::exception&) {
        return {};
    }
}

void VisitStore::setLastRun(const Run& any, std::size_t count, const QString& name)
{
    writeVisitFile(visitPath(any, overviewName), {{"version", formatVersion}, {"runs", count}, {"last", name}});
}

} // namespace npulens
