#include "models/settings.h"

#include "analysis/knowledge/entry.h"
#include "analysis/text/absolute_path.h"

namespace npulens
{
namespace
{

constexpr qsizetype mostRecentRuns = 8;

QString recentKey(qsizetype position)
{
    return QStringLiteral("recent/%1").arg(position + 1);
}

} // namespace

std::optional<bool> Settings::darkTheme() const
{
    return m_store.contains("theme") ? std::optional(m_store.value("theme").toString() == u"dark") : std::nullopt;
}

void Settings::setDarkTheme(bool dark)
{
    store("theme", dark ? "dark" : "light");
}

std::optional<Language> Settings::language() const
{
    return fromSlug(m_store.value("language").toString(), Language::Chinese);
}

void Settings::setLanguage(Language language)
{
    store("language", slug(language));
}

bool Settings::wrapsLog() const
{
    return m_store.value("wrapLog", true).toBool();
}

void Settings::setWrapsLog(bool wraps)
{
    store("wrapLog", wraps);
}

int Settings::textZoom() const
{
    return m_store.value("textZoom", 0).toInt();
}

void Settings::setTextZoom(int pixels)
{
    store("textZoom", pixels);
}

bool Settings::redactsReports() const
{
    return m_store.value("redactReports", false).toBool();
}

void Settings::setRedactsReports(bool redacts)
{
    store("redactReports", redacts);
}

QStringList Settings::sourceFolders() const
{
    return m_store.value("sourceFolders").toStringList();
}

void Settings::setSourceFolders(QStringList folders)
{
    folders.removeDuplicates();
    store("sourceFolders", folders);
}

QString Settings::editorCommand() const
{
    return m_store.value("editor").toString();
}

void Settings::setEditorCommand(const QString& command)
{
    store("editor", command);
}

QList<QStringList> Settings::recentRuns() const
{
    QList<QStringList> runs;
    while (m_store.contains(recentKey(runs.size())))
        runs << m_store.value(recentKey(runs.size())).toStringList();
    runs.removeAll(QStringList());
    return runs;
}

void Settings::addRecentRun(const QStringList& paths)
{
    if (paths.contains(u"-"))
        return;
    QStringList absolute;
    for (const QString& path : paths)
        absolute << cleanAbsolutePath(path);
    QList<QStringList> runs = recentRuns();
    runs.removeAll(absolute);
    runs.prepend(absolute);
    for (qsizetype position = 0; position < std::min(runs.size(), mostRecentRuns); ++position)
        store(recentKey(position), runs[position]);
}

void Settings::clearRecentRuns()
{
    m_store.remove("recent");
}

QByteArray Settings::layout(const QString& name) const
{
    return m_store.value("layout/" + name).toByteArray();
}

void Settings::setLayout(const QString& name, const QByteArray& state)
{
    store("layout/" + name, state);
}

void Settings::store(const QString& key, const QVariant& value)
{
    if (!m_store.contains("version"))
        m_store.setValue("version", formatVersion);
    m_store.setValue(key, value);
}

} // namespace npulens
