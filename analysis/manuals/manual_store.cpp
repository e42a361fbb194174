#include "analysis/manuals/manual_store.h"

#include "analysis/input/files.h"
#include "analysis/input/load_context.h"
#include "analysis/knowledge/knowledge_base.h"
#include "analysis/manuals/manual_query.h"
#include "analysis/source/folder_walk.h"
#include "analysis/text/absolute_path.h"
#include "analysis/text/tr.h"

#include <QDir>
#include <QSqlDatabase>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>
#include <QVariant>

#include <algorithm>

namespace npulens
{
namespace
{

/// An open store. Closing it undoes a transaction that was not committed.
class ManualDatabase
{
public:
    explicit ManualDatabase(QString path) : m_path(std::move(path))
    {
        QSqlDatabase::addDatabase("QSQLITE", m_name).setDatabaseName(m_path);
    }
    ~ManualDatabase() { QSqlDatabase::removeDatabase(m_name); }
    Q_DISABLE_COPY_MOVE(ManualDatabase)

    QSqlQuery run(const QString& statement, const QVariantList& values = {}) const
    {
        QSqlQuery query(QSqlDatabase::database(m_name));
        query.setForwardOnly(true);
        const bool prepared = query.prepare(statement);
        for (const QVariant& value : values)
            query.addBindValue(value);
        if (!prepared || !query.exec())
            throw FileError(QStringLiteral("%1: %2").arg(m_path, query.lastError().text()));
        return query;
    }

    bool hasTables() const
    {
        QSqlQuery version = run("PRAGMA user_version");
        version.next();
        if (version.value(0).toInt() > ManualStore::formatVersion)
            throw FileError(Tr::later("%1 was written by a later version of npulens.").arg(m_path));
        return version.value(0).toInt() > 0;
    }

    void beginChange() const
    {
        run("BEGIN IMMEDIATE");
        if (hasTables())
            return;
        run("CREATE TABLE manuals (folder TEXT PRIMARY KEY, files, passages, skipped, added)");
        run("CREATE TABLE passages (id INTEGER PRIMARY KEY, folder, path, line, title, text, code)");
        run("CREATE VIRTUAL TABLE words USING fts5 (title, text, tokenize = 'porter unicode61')");
        run(QStringLiteral("PRAGMA user_version = %1").arg(ManualStore::formatVersion));
    }

    void erase(const QString& folder) const
    {
        run("DELETE FROM words WHERE rowid IN (SELECT id FROM passages WHERE folder = ?)", {folder});
        run("DELETE FROM passages WHERE folder = ?", {folder});
        run("DELETE FROM manuals WHERE folder = ?", {folder});
    }

    std::vector<IndexedManual> manuals() const
    {
        std::vector<IndexedManual> all;
        for (QSqlQuery row = run("SELECT folder, files, passages, skipped, added FROM manuals ORDER BY folder");
             row.next();) {
            all.push_back({row.value(0).toString(), row.value(1).toLongLong(), row.value(2).toLongLong(),
                           row.value(3).toLongLong(),
                           QDateTime::fromSecsSinceEpoch(row.value(4).toLongLong(), Qt::UTC)});
        }
        return all;
    }

private:
    QString m_path;
    QString m_name = QUuid::createUuid().toString();
};

} // namespace

QString userManualStore()
{
    return QFileInfo(userPatternFolder()).path() + "/manuals.db";
}

IndexedManual ManualStore::add(const QString& folder, const std::stop_token& stop) const
{
    const WalkedFolder walked = walkFolder(folder, manualEndings(), stop);
    IndexedManual manual{.folder = walked.root,
                         .skipped = walked.others + walked.links,
                         .indexed = QDateTime::fromSecsSinceEpoch(QDateTime::currentSecsSinceEpoch(), Qt::UTC)};
    QDir().mkpath(QFileInfo(m_path).path());
    // It copies text that may be private.
    if (QFile file(m_path); !file.exists() && !file.open(QFile::Append, QFile::ReadOwner | QFile::WriteOwner))
        throw FileError(QStringLiteral("%1: %2").arg(m_path, file.errorString()));
    const ManualDatabase database(m_path);
    database.beginChange();
    for (const IndexedManual& earlier : database.manuals()) {
        if ((earlier.folder + '/').startsWith(walked.root + '/'))
            database.erase(earlier.folder);
    }
    for (const QString& name : walked.files) {
        throwIfStopped(stop);
        const QString path = walked.root + '/' + name;
        const std::optional<QByteArray> content = isManualFile(path) ? readWalkedFile(path) : std::nullopt;
        const std::vector<ManualPassage> passages = content ? passagesOf(path, *content) : std::vector<ManualPassage>();
        ++(passages.empty() ? manual.skipped : manual.files);
        manual.passages += std::ssize(passages);
        for (const ManualPassage& passage : passages) {
            const QVariant id = database
                                    .run("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                                         {walked.root, path, passage.line, passage.title, passage.text, passage.isCode})
                                    .lastInsertId();
            database.run("INSERT INTO words (rowid, title, text) VALUES (?, ?, ?)",
                         {id, indexedForm(passage.title), indexedForm(passage.text)});
        }
    }
    if (manual.passages == 0) {
        throw FileError(
            Tr::later("%1 holds no Markdown, HTML, header or error table. Links are not followed.").arg(folder));
    }
    database.run("INSERT INTO manuals VALUES (?, ?, ?, ?, ?)",
                 {walked.root, qint64(manual.files), qint64(manual.passages), qint64(manual.skipped),
                  manual.indexed.toSecsSinceEpoch()});
    database.run("COMMIT");
    return manual;
}

void ManualStore::remove(const QString& folder) const
{
    // The folder itself may be gone.
    const QFileInfo info(folder);
    const QString root = info.exists() ? info.canonicalFilePath() : cleanAbsolutePath(folder);
    if (std::ranges::count(list(), root, &IndexedManual::folder) == 0)
        throw FileError(Tr::later("%1 is not among the manuals. `npulens docs list` names them.").arg(folder));
    const ManualDatabase database(m_path);
    database.beginChange();
    database.erase(root);
    database.run("COMMIT");
}

std::vector<IndexedManual> ManualStore::list() const
{
    const ManualDatabase database(m_path);
    return QFile::exists(m_path) && database.hasTables() ? database.manuals() : std::vector<IndexedManual>();
}

std::vector<ManualPassage> ManualStore::search(const QString& query, int most, Matching matching) const
{
    const ManualQuery words(query);
    const ManualDatabase database(m_path);
    std::vector<ManualPassage> found;
    if (words.phrase.isEmpty() || !QFile::exists(m_path) || !database.hasTables())
        return found;
    const auto collect = [&](const QString& expression) {
        // A word in the title counts five times. Twice as many are asked for, since copies are dropped.
        QSqlQuery row =
            database.run("SELECT path, line, title, text, code FROM (SELECT rowid AS hit, bm25(words, 5, 1) "
                         "AS score FROM words WHERE words MATCH ? ORDER BY score, hit LIMIT ?) "
                         "JOIN passages ON id = hit ORDER BY score, hit",
                         {expression, 2 * most});
        while (std::ssize(found) < most && row.next()) {
            ManualPassage passage{row.value(0).toString(), row.value(1).toInt(),  row.value(2).toString(),
                                  row.value(3).toString(), row.value(4).toBool(), query};
            words.pointAtMatch(passage);
            if (std::ranges::none_of(found, [&](const ManualPassage& earlier) {
                    return earlier.title == passage.title && earlier.text == passage.text;
                }))
                found.push_back(passage);
        }
    };
    collect(words.phrase);
    if (words.allWords != words.phrase)
        collect(words.allWords);
    for (const QString& looser : {words.beginnings, words.anyWord}) {
        if (found.empty() && matching == Matching::Closest)
            collect(looser);
    }
    return found;
}

} // namespace npulens
