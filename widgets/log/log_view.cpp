#include "widgets/log/log_view.h"

#include "analysis/cases/case.h"
#include "analysis/run/locate.h"
#include "analysis/text/format.h"
#include "analysis/text/tr.h"
#include "models/settings.h"
#include "widgets/common/controls.h"
#include "widgets/common/elided_label.h"
#include "widgets/common/saved_splitter.h"
#include "widgets/log/filter_bar.h"
#include "widgets/log/line_pane.h"
#include "widgets/log/module_table.h"
#include "widgets/log/overview_strip.h"
#include "widgets/log/search_bar.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QInputDialog>
#include <QKeyEvent>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QToolButton>

namespace npulens
{

LogView::LogView(Session& session, QWidget* parent)
    : RunView(parent), m_session(session), m_model(new LogModel(session.sharedAnalysis(), this))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    if (session.run().logs.files.empty()) {
        layout->addWidget(
            makeEmptyState(Tr::tr("No logs in this data"),
                           Tr::tr("Save the job's output and CANN's logs in one folder, and open that folder."),
                           "TORCH_NPU_LOGS=+aclgraph,dynamo,graph_breaks,recompiles ASCEND_PROCESS_LOG_PATH=$PWD/logs "
                           "python job.py 2>&1 | tee logs/job.log"));
        return;
    }

    m_lines = new LinePane(*m_model, LinePane::Content::AllLines);
    m_matches = new LinePane(*m_model, LinePane::Content::Matches);
    m_modules = makeModuleTable(*m_model);
    m_modules->hide();
    layout->addWidget(makeTopStrip());
    layout->addWidget(makeNoticeStrip());
    layout->addWidget(makePanes(), 1);
    setFocusProxy(m_lines);
    connectModel();
    adoptRows();
    adoptMatches();

    const Finding* foremost = caseSubject(session.analysis());
    if (!std::holds_alternative<std::monostate>(session.selection())) {
        showSelection(Hidden::Uncover);
    } else if (foremost && !foremost->evidence.empty()) {
        if (const std::optional<LinePlace> line = lineOf(session.run(), foremost->evidence.front().place))
            showLine(*line, Hidden::Uncover);
    }
    recall();
    connect(&session, &Session::aboutToBeReplaced, this, &LogView::remember);
}

void LogView::remember()
{
    ViewMemory& memory = m_session.memory();
    memory.logSearch = m_search->search();
    memory.logFilter = m_model->filter();
    memory.logMarks = m_model->marks();
    memory.logTop.reset();
    if (m_lines->rowCount() > 0 && !(m_follow->isChecked() && m_lines->isAtEnd()))
        memory.logTop = m_model->rows()->at(m_lines->firstRowInSight());
}

void LogView::recall()
{
    const ViewMemory& memory = m_session.memory();
    for (const LinePlace mark : memory.logMarks)
        m_model->toggleMark(mark);
    if (memory.logFilter != LineFilter{})
        m_model->setFilter(memory.logFilter);
    if (!memory.logSearch.text.isEmpty())
        m_search->setSearch(memory.logSearch);
    m_follow->setChecked(m_session.isFollowing());
    if (!memory.logTop && !m_session.isFollowing())
        return;
    // Once the pane has its size, unless something was revealed in between.
    m_isRecalling = true;
    QTimer::singleShot(0, this, [this, top = memory.logTop] {
        if (!std::exchange(m_isRecalling, false) || m_lines->rowCount() == 0)
            return;
        m_lines->centreOn(0); // It then no longer holds on to the selection.
        if (top)
            m_lines->verticalScrollBar()->setValue(m_model->rows()->rowFrom(*top));
        else
            m_lines->scrollToEnd();
    });
}

QWidget* LogView::makeTopStrip()
{
    QToolButton* fold = makeToggle(Tr::tr("Fold"), Tr::tr("Fold tracebacks and repeated lines"));
    fold->setChecked(m_model->folding().foldAll);
    connect(fold, &QToolButton::toggled, m_model, &LogModel::setFoldAll);

    m_wrap = makeToggle(Tr::tr("Wrap"), Tr::tr("Wrap long lines (W)"));
    m_wrap->setChecked(Settings().wrapsLog());
    m_lines->setWrapped(m_wrap->isChecked());
    connect(m_wrap, &QToolButton::toggled, this, [this](bool wrapped) {
        Settings().setWrapsLog(wrapped);
        m_lines->setWrapped(wrapped);
    });

    const bool followable = m_session.canFollow();
    m_follow =
        makeToggle(Tr::tr("Follow"), followable ? Tr::tr("Keep the lines and the diagnosis up with the files (F)")
                                                : Tr::tr("Logs that were unpacked or converted cannot be followed"));
    m_follow->setEnabled(followable);
    connect(m_follow, &QToolButton::toggled, this, &LogView::setFollowing);
    connect(m_follow, &QToolButton::toggled, &m_session, &Session::setFollowing);
    connect(&m_session, &Session::followingChanged, m_follow, &QToolButton::setChecked);

    QToolButton* counts = makeToggle(Tr::tr("Counts"), Tr::tr("Show the lines of each module by level"));
    connect(counts, &QToolButton::toggled, m_modules, &QWidget::setVisible);

    const ToolStrip strip = makeToolStrip();
    strip.layout->setSpacing(4);
    strip.layout->addWidget(new FilterBar(*m_model), 1);
    for (QToolButton* toggle : {counts, fold, m_wrap, m_follow})
        strip.layout->addWidget(toggle);
    return strip.widget;
}

QWidget* LogView::makeNoticeStrip()
{
    const ToolStrip strip = makeToolStrip();
    m_notice = makeLabel();
    m_notice->setObjectName("logNotice");
    m_notice->setWordWrap(true);
    QPushButton* dismiss = makeLinkButton(Tr::tr("Dismiss"));
    connect(dismiss, &QPushButton::clicked, strip.widget, &QWidget::hide);
    strip.layout->setContentsMargins(14, 2, 8, 3);
    strip.layout->addWidget(m_notice, 1);
    strip.layout->addWidget(dismiss);
    strip.widget->hide();
    return strip.widget;
}

QWidget* LogView::makePanes()
{
    m_lines->setAccessibleName(Tr::tr("Log"));
    m_matches->setAccessibleName(Tr::tr("Matching lines"));
    m_search = new SearchBar(*m_model);
    m_status = new ElidedLabel;
    m_status->setObjectName("logStatus");
    m_status->setProperty("tone", "muted");
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);

    auto* findRow = new QHBoxLayout;
    findRow->setContentsMargins(14, 6, 14, 6);
    findRow->addWidget(m_search, 1);
    findRow->addWidget(m_status);
    auto* findStrip = new QWidget;
    findStrip->setObjectName("bottomStrip");
    findStrip->setLayout(findRow);

    auto* upper = new QWidget;
    auto* grid = new QGridLayout(upper);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(m_lines, 0, 0);
    grid->addWidget(new OverviewStrip(*m_model, *m_lines), 0, 1);
    grid->addWidget(findStrip, 1, 0, 1, 2);

    return makeSavedSplitter("log", Qt::Vertical, {upper, m_matches, m_modules}, {700, 300, 300});
}

void LogView::connectModel()
{
    const auto showNotes = [this] {
        std::map<LinePlace, QString> notes;
        for (const RunNote& note : m_session.notes()) {
            if (const auto* line = std::get_if<LinePlace>(&note.place))
                notes[*line] = note.text;
        }
        m_model->setNotes(std::move(notes));
    };
    showNotes();
    connect(&m_session, &Session::notesChanged, this, showNotes);
    connect(m_model, &LogModel::rowsChanged, this, &LogView::adoptRows);
    connect(m_model, &LogModel::matchesChanged, this, &LogView::adoptMatches);
    connect(m_model, &LogModel::indexChanged, this, &LogView::reportChangedFiles);
    connect(m_model, &LogModel::failed, this, &LogView::showNotice);
    connect(m_model, &LogModel::textGathered, this, [this](const QString& text, bool complete) {
        QApplication::clipboard()->setText(text);
        if (!complete)
            showNotice(Tr::tr("The selection is too large: its first %1 lines were copied.")
                           .arg(formatCount(text.count('\n') + 1)));
    });
    connect(&m_session, &Session::selectionChanged, this, [this] {
        if (!m_selecting)
            showSelection(Hidden::Leave);
    });

    connect(m_lines, &LinePane::lineSelected, this, &LogView::adoptSelection);
    connect(m_matches, &LinePane::lineSelected, this, [this](LinePlace place) {
        m_model->uncover(place);
        m_lines->showLine(place);
        adoptSelection(place);
    });
    for (LinePane* pane : {m_lines, m_matches}) {
        connect(pane, &LinePane::explanationRequested, &m_session, &Session::explanationRequested);
        connect(pane, &LinePane::menuRequested, this,
                [this, pane](const QPoint& position, const QString& code) { showMenu(*pane, position, code); });
    }
    connect(m_search, &SearchBar::stepRequested, this, &LogView::stepToMatch);

    m_followTimer.setInterval(500);
    connect(&m_followTimer, &QTimer::timeout, this, [this] {
        // A new index restarts the work under way, which on a huge log might then never end.
        if (!m_model->isBusy())
            m_model->refresh();
    });
    m_progressTimer.setInterval(200);
    connect(&m_progressTimer, &QTimer::timeout, this, &LogView::showStatus);
}

void LogView::revealSelection()
{
    if (!m_lines)
        return;
    m_isRecalling = false;
    showSelection(Hidden::Uncover);
    m_lines->setFocus();
}

void LogView::startFind()
{
    if (!m_search)
        return;
    if (const QString words = m_lines->selectedWords(); !words.isEmpty())
        m_search->findText(words);
    m_search->startFind();
}

void LogView::showSelection(Hidden hidden)
{
    const Run& run = m_session.run();
    const Place& place = m_session.selection();
    const auto* file = std::get_if<FilePlace>(&place);
    m_awaitingTimes.reset();
    if (const std::optional<LinePlace> line = lineOf(run, place)) {
        showLine(*line, hidden);
    } else if (const std::optional<RangePlace> range = timeRangeOf(run, place)) {
        showTime(*range, hidden);
    } else if (file && hidden == Hidden::Uncover && m_model->index()->find(file->file)) {
        m_model->setFilter({.file = file->file});
        showLine({file->file, m_model->index()->find(file->file)->stretch.firstLine}, hidden);
    } else {
        m_lines->clearSelection();
        showStatus();
    }
}

void LogView::showTime(const RangePlace& range, Hidden hidden)
{
    const std::optional<Duration> offset = range.clock == Clock::LogLocal ? Duration() : m_session.run().utcOffset;
    if (offset && !m_model->index()->described) {
        m_awaitingTimes = hidden;
    } else if (const auto line =
                   offset ? m_model->index()->nearestLine(range.start + *offset, range.process) : std::nullopt) {
        showLine(*line, hidden);
    } else if (hidden == Hidden::Uncover) {
        showNotice(
            offset
                ? Tr::tr("These logs have no time stamps, so no line can be matched to that time.")
                : Tr::tr("The logs and the profile are not aligned in time. Give the logs' zone with --utc-offset."));
    }
}

void LogView::showLine(LinePlace place, Hidden hidden)
{
    const IndexedFile* file = m_model->index()->find(place.file);
    if (!file)
        return;
    if (!file->keepsAnalysedLines()) {
        if (hidden == Hidden::Uncover)
            showNotice(Tr::tr("That line is no longer in %1.").arg(m_session.run().input(place.file).fileName()));
        return;
    }
    if (hidden == Hidden::Uncover)
        m_model->uncover(place);
    m_lines->showLine(place);
    showStatus();
}

void LogView::goToLine(LinePlace place)
{
    m_model->uncover(place);
    m_lines->showLine(place);
    m_matches->showLine(place);
    adoptSelection(place);
}

void LogView::adoptSelection(LinePlace place)
{
    // Other views know only the lines that were analysed.
    const bool analysed = m_model->index()->find(place.file)->keepsAnalysedLines() &&
                          place.line <= m_session.run().logs.find(place.file)->lastLine;
    const QScopedValueRollback selecting(m_selecting, true);
    m_awaitingTimes.reset();
    m_session.select(analysed ? Place(place) : Place());
    showStatus();
}

void LogView::stepToMatch(int direction)
{
    const LineRows* matches = m_model->matches().get();
    m_awaitedStep = !matches && m_model->query().isValid() ? direction : 0;
    if (!matches || matches->count() == 0 || m_lines->rowCount() == 0)
        return;
    const std::optional<LinePlace>& current = m_lines->currentLine();
    int row = matches->rowFrom(current ? *current : m_model->rows()->at(m_lines->firstRowInSight()));
    if (direction < 0 || (current && matches->rowOf(*current)))
        row += direction;
    goToLine(matches->at((row + matches->count()) % matches->count()));
}

/// Between the user's marks; between the lines of findings while there are none.
void LogView::stepToMark(int direction)
{
    const LineRows& rows = *m_model->rows();
    std::set<int> marked;
    const auto add = [&](LinePlace place) {
        if (const std::optional<int> row = rows.rowOf(place))
            marked.insert(*row);
    };
    std::ranges::for_each(m_model->marks(), add);
    if (marked.empty())
        std::ranges::for_each(m_model->findingLines(), add, &std::pair<const LinePlace, const Finding*>::first);
    if (marked.empty())
        return;
    const int from = m_lines->currentLine() ? rows.rowFrom(*m_lines->currentLine()) : -1;
    auto next = direction > 0 ? marked.upper_bound(from) : marked.lower_bound(from);
    if (direction > 0)
        next = next == marked.end() ? marked.begin() : next;
    else
        next = std::prev(next == marked.begin() ? marked.end() : next);
    goToLine(rows.at(*next));
}

void LogView::askForLine()
{
    if (m_lines->rowCount() == 0)
        return;
    const LinePlace from = m_lines->currentLine().value_or(m_model->rows()->at(m_lines->firstRowInSight()));
    const auto asInt = [](LineNumber line) { return static_cast<int>(std::min<LineNumber>(line, INT_MAX)); };
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Tr::tr("Go to line"));
    dialog->setLabelText(plainToolTip(Tr::tr("Line of %1").arg(m_session.run().input(from.file).label())));
    const IndexedFile& file = *m_model->index()->find(from.file);
    dialog->setIntRange(asInt(file.stretch.firstLine), asInt(file.lastLine()));
    dialog->setIntValue(asInt(from.line));
    connect(dialog, &QInputDialog::intValueSelected, this, [this, from](int line) { goToLine({from.file, line}); });
    dialog->open();
}

void LogView::adoptRows()
{
    const bool staysAtEnd = m_follow->isChecked() && m_lines->isAtEnd();
    m_lines->setPlaceholder(m_model->filter() == LineFilter{} ? Tr::tr("The logs have no lines.")
                                                              : Tr::tr("No line passes these filters."));
    m_lines->setRows(m_model->rows());
    if (staysAtEnd)
        m_lines->scrollToEnd();
    if (m_awaitingTimes && m_model->index()->described)
        showSelection(*m_awaitingTimes);
    showStatus();
}

void LogView::adoptMatches()
{
    const bool staysAtEnd = m_follow->isChecked() && m_matches->isAtEnd();
    m_matches->setVisible(m_model->query().isValid());
    m_matches->setPlaceholder(!m_model->matches()                 ? Tr::tr("Searching…")
                              : m_model->filter() == LineFilter{} ? Tr::tr("No line matches.")
                                                                  : Tr::tr("No line that passes the filters matches."));
    m_matches->setRows(m_model->matches());
    if (staysAtEnd)
        m_matches->scrollToEnd();
    m_lines->restyle();
    if (const int direction = std::exchange(m_awaitedStep, 0); direction != 0 && m_model->matches())
        stepToMatch(direction);
    showStatus();
}

void LogView::reportChangedFiles()
{
    const LogIndex& index = *m_model->index();
    bool changed = index.hasNewNeighbours;
    int losses = index.hasNewNeighbours && !m_session.isFollowing() ? 1 : 0;
    QString notice = index.hasNewNeighbours ? Tr::tr("A new log file has appeared. Reload to include it.") : QString();
    for (const auto& file : index.files) {
        changed = changed || file->change != FileChange::None;
        losses += file->generation;
        const QString name = m_session.run().input(file->id).fileName();
        if (file->change == FileChange::Missing)
            notice = Tr::tr("%1 has vanished or can no longer be read.").arg(name);
        else if (file->change == FileChange::Replaced)
            notice =
                Tr::tr("%1 was cut short or rotated. This is what it holds now; reload to diagnose that.").arg(name);
    }
    if (std::exchange(m_reportedLosses, losses) != losses)
        showNotice(notice);
    // Once, so that a dismissed offer to reload stays away while the log grows.
    if (changed && !std::exchange(m_reportedChange, true))
        emit m_session.inputsChanged();
}

void LogView::setFollowing(bool following)
{
    if (!following) {
        m_followTimer.stop();
        return;
    }
    m_followTimer.start();
    m_model->refresh();
    m_lines->scrollToEnd();
}

void LogView::showStatus()
{
    const LogIndex& index = *m_model->index();
    QStringList parts;
    const std::optional<LinePlace>& current = m_lines->currentLine();
    if (current) {
        const IndexedFile& file = *index.find(current->file);
        parts << m_session.run().input(file.id).label() << formatBytes(file.size())
              << Tr::tr("line %1 of %2").arg(formatCount(current->line), formatCount(file.lastLine()));
    }
    LineNumber total = 0;
    for (const auto& file : index.files)
        total += file->lineCount();
    if (!index.described && m_model->isIndexing())
        parts << Tr::tr("indexing %1").arg(formatPercent(m_model->indexProgress()));
    else if (m_model->filter() != LineFilter{})
        parts << Tr::tr("%1 of %2 lines shown").arg(formatCount(m_lines->rowCount()), formatCount(total));
    else if (!current)
        parts << counted(total, Tr::tr("%1 line"), Tr::tr("%1 lines"));
    m_status->setText(parts.join(" · "));
    m_search->showCount(current);

    if (!m_model->isBusy())
        m_progressTimer.stop();
    else if (!m_progressTimer.isActive())
        m_progressTimer.start();
}

void LogView::showNotice(const QString& text)
{
    m_notice->setText(text);
    m_notice->parentWidget()->show();
}

void LogView::keyPressEvent(QKeyEvent* event)
{
    const int backOrForth = event->modifiers().testFlag(Qt::ShiftModifier) ? -1 : 1;
    const bool control = event->modifiers().testFlag(Qt::ControlModifier);
    if (m_lines && control && (event->key() == Qt::Key_L || event->key() == Qt::Key_G)) {
        askForLine();
        return;
    }
    switch (m_lines && !control ? event->key() : Qt::Key_unknown) {
    case Qt::Key_N:
    case Qt::Key_F3:
        stepToMatch(backOrForth);
        break;
    case Qt::Key_M:
        if (m_lines->currentLine())
            m_model->toggleMark(*m_lines->currentLine());
        break;
    case Qt::Key_BracketLeft:
        stepToMark(-1);
        break;
    case Qt::Key_BracketRight:
        stepToMark(1);
        break;
    case Qt::Key_F:
        m_follow->click();
        break;
    case Qt::Key_W:
        m_wrap->click();
        break;
    case Qt::Key_Slash:
        startFind();
        break;
    case Qt::Key_Escape:
        if (m_model->query().isValid() || !m_model->query().problem().isEmpty()) {
            m_search->clear();
        } else {
            m_lines->clearSelection();
            m_session.select({});
        }
        m_lines->setFocus();
        break;
    default:
        RunView::keyPressEvent(event);
    }
}

} // namespace npulens
