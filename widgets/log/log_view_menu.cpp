// The menu of a line, and the dialogs that it opens.

#include "widgets/log/log_view.h"

#include "analysis/text/format.h"
#include "analysis/text/tr.h"
#include "widgets/common/controls.h"
#include "widgets/knowledge/lookup_links.h"
#include "widgets/log/line_pane.h"
#include "widgets/log/pattern_editor.h"
#include "widgets/log/search_bar.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QMenu>
#include <QPlainTextEdit>
#include <QScopedValueRollback>

namespace npulens
{

namespace
{

/// Laying out more would stall the window.
constexpr std::size_t mostDialogBytes = std::size_t{32} << 10;

} // namespace

void LogView::showMenu(LinePane& pane, const QPoint& position, const QString& code)
{
    const LinePlace place = *pane.currentLine();
    const QString words = pane.selectedWords();
    const IndexedFile& file = *m_model->index()->find(place.file);
    const LineTag tag = file.tagOf(place.line);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);

    if (const QString term = code.isEmpty() ? words : code; !term.isEmpty()) {
        menu->addAction(code.isEmpty() ? Tr::tr("Explain the selection") : Tr::tr("Explain %1").arg(code), this,
                        [this, term] { emit m_session.explanationRequested(term); });
    }
    menu->addAction(Tr::tr("Copy") + "\tCtrl+C", &pane, &LinePane::copy);
    menu->addAction(Tr::tr("Copy path and line number"), this, [this, place] {
        QApplication::clipboard()->setText(
            QString("%1:%2").arg(m_session.run().input(place.file).path, QString::number(place.line)));
    });
    menu->addAction(Tr::tr("Show the source code"), this,
                    [this, place] { openSource(referencesAt(m_session.run(), place)); });
    menu->addAction(Tr::tr("Show the whole line"), this, [this, place] { showWholeLine(place); });
    menu->addAction((m_model->marks().contains(place) ? Tr::tr("Remove the mark") : Tr::tr("Mark")) + "\tM", this,
                    [this, place] { m_model->toggleMark(place); });
    menu->addAction(Tr::tr("Note…") + "\tCtrl+M", &m_session, &Session::noteRequested);
    menu->addAction(Tr::tr("Go to line…") + "\tCtrl+L", this, &LogView::askForLine);

    menu->addSeparator();
    if (!words.isEmpty())
        menu->addAction(Tr::tr("Find the selection"), this, [this, words] { m_search->findText(words); });
    const auto offerOnly = [&](auto LineFilter::*part, const QString& name) {
        LineFilter filter = m_model->filter();
        filter.*part = name;
        if (!name.isEmpty() && filter != m_model->filter())
            menu->addAction(withoutMnemonic(Tr::tr("Only %1").arg(name)), this,
                            [this, filter] { m_model->setFilter(filter); });
    };
    offerOnly(&LineFilter::process, file.processes[tag.process].label);
    offerOnly(&LineFilter::module, file.modules[tag.module]);
    if (file.firstTime != Time::max()) {
        const RangePlace moment{Clock::LogLocal, file.timeOf(place.line), file.timeOf(place.line),
                                file.processes[tag.process].id};
        menu->addAction(Tr::tr("Show on the timeline"), this, [this, moment] {
            const QScopedValueRollback selecting(m_selecting, true);
            m_session.reveal(moment, View::Timeline);
        });
    }
    menu->addSeparator();
    menu->addAction(Tr::tr("New pattern from this line…"), this, [this, place, words] { editPattern(place, words); });
    menu->popup(position);
}

void LogView::showWholeLine(LinePlace place)
{
    const std::optional<LineText> line =
        m_model->text(*m_model->index()->find(place.file), place.line, mostDialogBytes);
    if (!line)
        return;
    auto* text = new QPlainTextEdit(line->text);
    text->setReadOnly(true);
    text->setFont(monospaceFont());
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(
        QString("%1:%2").arg(m_session.run().input(place.file).fileName(), QString::number(place.line)));
    dialog->resize(860, 440);
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(text);
    if (line->hiddenBytes > 0)
        layout->addWidget(makeLabel(
            Tr::tr("%1 more follow. Copy the line in the log to get them.").arg(formatBytes(line->hiddenBytes)),
            TextStyle::Muted));
    dialog->show();
}

void LogView::editPattern(LinePlace place, const QString& words)
{
    const std::optional<LineText> line =
        m_model->text(*m_model->index()->find(place.file), place.line, mostDialogBytes);
    if (!line)
        return;
    const std::shared_ptr<const KnowledgeBase>& knowledge = m_session.analysis().knowledge;
    const Finding* cause = m_session.analysis().cause();
    const bool isCause = cause && std::ranges::count(cause->evidence, Place(place), &Evidence::place) > 0;
    const PatternDraft draft{.regex =
                                 suggestRegex(*knowledge, words.isEmpty() ? line->text.mid(line->messageStart) : words),
                             .severity = isCause ? Severity::Error : Severity::Warning,
                             .sampleLine = line->text};
    auto* editor = new PatternEditor(knowledge, m_model->index(), draft, nullptr, this);
    editor->setAttribute(Qt::WA_DeleteOnClose);
    // Queued, since the window answers by replacing this view, and the editor with it.
    connect(editor, &QDialog::accepted, &m_session, &Session::patternsChanged, Qt::QueuedConnection);
    editor->open();
}

} // namespace npulens
