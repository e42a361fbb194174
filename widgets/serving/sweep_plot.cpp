#include "widgets/serving/sweep_plot.h"

#include "analysis/compare/sweep.h"
#include "analysis/serving/serving_figures.h"
#include "analysis/stats/distribution.h"
#include "analysis/text/tr.h"
#include "widgets/charts/curve_chart.h"
#include "widgets/charts/pane.h"
#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QComboBox>
#include <QLabel>

namespace npulens
{
namespace
{

PlottedCurves sweepCurves(std::span<const RunSummary> runs, const VariedSetting& setting, Metric metric)
{
    using Style = PlottedCurve::Style;
    const auto text = [metric](double value) { return formatMetric(metric, value); };
    PlottedCurve dots{Tr::tr("Runs"), [] { return theme().accent; }, Style::Dots};
    PlottedCurve means{Tr::tr("Mean"), [] { return theme().muted; }, Style::Line, {}, text};
    PlottedCurves data{.across = setting.numeric ? PlottedCurves::Across::Numbers : PlottedCurves::Across::Names};
    for (const VariedSetting::Group& group : setting.groups) {
        const double x = setting.numeric ? group.value.toDouble() : static_cast<double>(data.names.size());
        data.names << group.value;
        const std::vector<double> values = valuesOf(runs, group, metric);
        for (const double value : values)
            dots.points.emplace_back(x, value);
        if (!values.empty())
            means.points.emplace_back(x, meanOf(values));
    }
    data.curves = {std::move(means), std::move(dots)};
    return data;
}

} // namespace

QWidget* makeSweepPlot(const std::shared_ptr<const std::vector<RunSummary>>& runs)
{
    const auto varied = std::make_shared<const std::vector<VariedSetting>>(variedSettings(*runs));
    if (varied->empty())
        return nullptr;
    auto* chart = new CurveChart(Tr::tr("Sweep"));
    auto* pane = new Pane(Tr::tr("Sweep"), chart);
    auto* figure = new QComboBox;
    auto* setting = new QComboBox;
    figure->setAccessibleName(Tr::tr("Figure"));
    figure->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setting->setAccessibleName(Tr::tr("Setting"));
    setting->setMaximumWidth(170);
    figure->setMaximumWidth(170);
    for (const VariedSetting& each : *varied)
        setting->addItem(each.name);
    const auto draw = [=] {
        const auto metric = idAt<Metric>(figure->currentData().toUInt());
        chart->setCurves(sweepCurves(*runs, (*varied)[setting->currentIndex()], metric));
        pane->setNote(traitsOf(metric).unit.text());
    };
    const auto offerFigures = [=] {
        const QVariant chosen = figure->currentData();
        figure->clear();
        for (const Metric metric : sweptMetrics(*runs, (*varied)[setting->currentIndex()]))
            figure->addItem(figureName(metric), static_cast<uint>(metric));
        figure->setCurrentIndex(std::max(figure->findData(chosen), 0));
        draw();
    };
    QObject::connect(figure, &QComboBox::activated, chart, draw);
    QObject::connect(setting, &QComboBox::activated, chart, offerFigures);
    offerFigures();
    pane->addControl(figure);
    pane->addControl(makeLabel(Tr::tr("against"), TextStyle::Muted));
    pane->addControl(setting);
    return pane;
}

} // namespace npulens
