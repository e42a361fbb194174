#include "analysis/report/report.h"

#include "analysis/document/html_writer.h"
#include "analysis/document/json_writer.h"
#include "analysis/document/markdown_writer.h"
#include "analysis/input/outputs.h"
#include "analysis/text/format.h"
#include "analysis/text/tr.h"

#include <QFileInfo>

#include <algorithm>

namespace npulens
{
namespace
{

constexpr std::size_t rowsPerTable = 30;
constexpr qsizetype charactersPerText = 700;

/// Has seen the whole draft, so a value has the same placeholder in every format and with any choice of parts.
Redactor redactorFor(const ReportDraft& draft, const ReportOptions& options)
{
    Redactor redactor(options.redact ? Hiding::Everything : Hiding::Secrets);
    for (const std::shared_ptr<const Run>& run : draft.runs) {
        for (const Process& process : run->processes)
            redactor.learnHost(process.node);
        for (const QString& node : run->missingNodes())
            redactor.learnHost(node);
        for (const InputFile& file : run->inputs)
            redactor.learnHost(file.node());
        redactor.learn(run->environment);
    }
    QSet<QString> seen;
    const auto learn = [&](const QString& text) {
        if (!seen.contains(text))
            redactor.learn(*seen.insert(text));
    };
    Document whole{draft.title, draft.facts};
    for (const auto& [part, section] : draft.sections) {
        whole.sections.push_back(section);
        for (const Block& block : section.blocks) {
            if (const auto* excerpt = std::get_if<Excerpt>(&block))
                learn(excerpt->lines.join('\n')); // A name and its value may stand on two lines.
        }
    }
    changeTexts(whole, learn);
    Json data = draft.data;
    changeStrings(data, learn);
    return redactor;
}

/// Redacts, and only then cuts long texts, lest half a secret go unrecognised.
Document assemble(const ReportDraft& draft, const ReportOptions& options, Redactor& redactor)
{
    Document document{draft.title, draft.facts, Tr::tr("Written by npulens %1").arg(NPULENS_VERSION)};
    QString notes = options.notes.trimmed();
    for (const auto& [part, section] : draft.sections) {
        if (!options.omitted.contains(part))
            document.sections.push_back(section);
    }
    notes = redactor.redacted(notes);
    changeTexts(document, [&](QString& text) { text = redactor.redacted(text); });
    if (options.redact)
        document.facts.push_back(Tr::tr("redacted"));
    if (const QString counts = hiddenCounts(redactor.hidden()); !counts.isEmpty())
        document.facts.push_back(counts);
    changeTexts(document, [](QString& text) { text = clipped(text, charactersPerText); });
    if (!notes.isEmpty()) {
        const bool afterOverview = !document.sections.empty() && !options.omitted.contains(ReportPart::Overview);
        document.sections.insert(document.sections.begin() + (afterOverview ? 1 : 0),
                                 Section{Tr::tr("Notes"), {Paragraph{notes}}});
    }
    return document;
}

} // namespace

QString slug(ReportPart part)
{
    constexpr std::array slugs{"overview", "marked",    "cause",       "fixes",       "verification",
                               "serving",  "timeline",  "replays",     "attribution", "startup",
                               "hits",     "profiles",  "operators",   "graphs",      "logs",
                               "runs",     "checklist", "environment", "inputs",      "log-excerpt"};
    return QLatin1String(slugs[indexOf(part)]);
}

QString displayName(ReportPart part)
{
    const std::array names{Tr::tr("Overview"),
                           Tr::tr("Marked places"),
                           Tr::tr("Root cause"),
                           Tr::tr("Fixes"),
                           Tr::tr("Steps to verify"),
                           Tr::tr("Serving"),
                           Tr::tr("Timeline"),
                           Tr::tr("Replays and steps"),
                           Tr::tr("Where the change comes from"),
                           Tr::tr("Start-up, throughput and memory"),
                           Tr::tr("Pattern hits"),
                           Tr::tr("Profiles"),
                           Tr::tr("Operators and memory"),
                           Tr::tr("Graphs"),
                           Tr::tr("Logs"),
                           Tr::tr("All runs"),
                           Tr::tr("Checklist"),
                           Tr::tr("Environment"),
                           Tr::tr("Inputs"),
                           Tr::tr("Log around the cause")};
    return names[indexOf(part)];
}

void ReportDraft::add(ReportPart part, Section section)
{
    if (!section.blocks.empty())
        sections.emplace_back(part, shortened(std::move(section), rowsPerTable));
}

void ReportDraft::add(ReportPart part, std::vector<Section> more)
{
    for (Section& section : more)
        add(part, std::move(section));
}

std::vector<ReportPart> ReportDraft::parts() const
{
    std::vector<ReportPart> parts;
    for (const auto& [part, section] : sections) {
        if (std::ranges::find(parts, part) == parts.end())
            parts.push_back(part);
    }
    return parts;
}

QString suffixOf(ReportFormat format)
{
    constexpr std::array suffixes{"html", "md", "pdf", "json"};
    return QLatin1String(suffixes[indexOf(format)]);
}

std::optional<ReportFormat> formatOfPath(const QString& path)
{
    using enum ReportFormat;
    static const std::map<QString, ReportFormat> formats{{"html", Html},         {"htm", Html}, {"md", Markdown},
                                                         {"markdown", Markdown}, {"pdf", Pdf},  {"json", Json}};
    const auto found = formats.find(QFileInfo(path).suffix().toLower());
    return found == formats.end() ? std::nullopt : std::optional(found->second);
}

Document reportDocument(const ReportDraft& draft, const ReportOptions& options)
{
    Redactor redactor = redactorFor(draft, options);
    return assemble(draft, options, redactor);
}

std::vector<HiddenValue> hiddenInReport(const ReportDraft& draft, const ReportOptions& options)
{
    Redactor redactor = redactorFor(draft, options);
    assemble(draft, options, redactor);
    return redactor.hidden();
}

Json reportJson(const ReportDraft& draft, const ReportOptions& options)
{
    Json result = draft.data;
    Redactor redactor = redactorFor(draft, options);
    const Document document = assemble(draft, options, redactor);
    changeStrings(result, [&](QString& text) { text = redactor.redacted(text); });
    result["report"] = documentJson(document);
    return result;
}

QByteArray reportText(const ReportDraft& draft, const ReportOptions& options, ReportFormat format)
{
    Q_ASSERT(format != ReportFormat::Pdf);
    if (format == ReportFormat::Json)
        return jsonText(reportJson(draft, options));
    const Document document = reportDocument(draft, options);
    return (format == ReportFormat::Html ? htmlText(document) : markdownText(document)).toUtf8();
}

void writeReport(const ReportDraft& draft, const QString& path, const QByteArray& content)
{
    QStringList given;
    QStringList read;
    for (const std::shared_ptr<const Run>& run : draft.runs) {
        given += run->paths;
        for (const InputFile& file : run->inputs) {
            if (file.status != InputStatus::Skipped)
                read << file.path;
        }
    }
    writeOutput(path, content, given, read);
}

} // namespace npulens
