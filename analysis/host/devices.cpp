#include "analysis/host/devices.h"

#include "analysis/input/parallel.h"
#include "analysis/text/tr.h"

namespace npulens
{
namespace
{

QString faultOf(const Host& host, const NpuChip& chip)
{
    std::map<QString, QString> fields = parseFields(queryNpu(host, "health", chip.npu, chip.chip).text);
    QStringList parts{fields["error code"], fields["error information"]};
    parts.removeIf([](const QString& part) { return part.isEmpty() || part == u"NA"; });
    return parts.join(' ');
}

template <typename Value>
Json valueOrNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

Json chipJson(const NpuChip& chip, const QString& fault)
{
    const bool hasMemory = chip.totalBytes > 0;
    return {{"npu", chip.npu},
            {"chip", chip.chip},
            {"device", valueOrNull(chip.device)},
            {"name", chip.name},
            {"health", chip.health},
            {"fault", fault.isEmpty() ? Json() : Json(fault)},
            {"power_w", valueOrNull(chip.powerWatts)},
            {"temperature_c", valueOrNull(chip.celsius)},
            {"memory_used_bytes", hasMemory ? Json(chip.usedBytes) : Json()},
            {"memory_total_bytes", hasMemory ? Json(chip.totalBytes) : Json()}};
}

} // namespace

ProgramOutput npuSmiInfo(const Host& host, const QStringList& arguments)
{
    return runOnHost(host, "npu-smi", QStringList("info") + arguments, host.queryLimit);
}

QStringList queryArguments(const QString& type, int npu, std::optional<int> chip)
{
    QStringList arguments{"-t", type, "-i", QString::number(npu)};
    if (chip)
        arguments << "-c" << QString::number(*chip);
    return arguments;
}

ProgramOutput queryNpu(const Host& host, const QString& type, int npu, std::optional<int> chip)
{
    ProgramOutput output = npuSmiInfo(host, queryArguments(type, npu, chip));
    if (chip && output.end == ProgramEnd::Failed)
        output = npuSmiInfo(host, queryArguments(type, npu, std::nullopt));
    return output;
}

bool isHealthy(const NpuChip& chip)
{
    return chip.health == u"OK";
}

DeviceSurvey queryDevices(const Host& host)
{
    const ProgramOutput output = npuSmiInfo(host);
    DeviceSurvey status{.end = output.end, .problem = output.problem};
    if (output.end != ProgramEnd::TimedOut) // Half a table would pass for a machine with fewer chips.
        status.smi = parseNpuSmi(output.text);
    const std::vector<NpuChip>& chips = status.smi.chips;
    if (chips.empty() && output.succeeded())
        status.problem = Tr::tr("npu-smi lists no device.");

    constexpr int queriesAtOnce = 8;
    status.faults.resize(chips.size());
    parallelFor(chips.size(), queriesAtOnce, [&](std::size_t index) {
        if (!isHealthy(chips[index]))
            status.faults[index] = faultOf(host, chips[index]);
    });
    return status;
}

Json deviceSurveyJson(const DeviceSurvey& status)
{
    Json json{{"schema", 1},
              {"available", !status.smi.chips.empty()},
              {"problem", status.problem.isEmpty() ? Json() : Json(status.problem)},
              {"driver", status.smi.version.isEmpty() ? Json() : Json(status.smi.version)},
              {"devices", Json::array()},
              {"processes", Json::array()}};
    for (std::size_t index = 0; index < status.smi.chips.size(); ++index)
        json["devices"].push_back(chipJson(status.smi.chips[index], status.faults[index]));
    for (const NpuProcess& process : status.smi.processes) {
        json["processes"].push_back({{"npu", process.npu},
                                     {"chip", process.chip},
                                     {"pid", process.pid},
                                     {"name", process.name},
                                     {"memory_bytes", process.bytes}});
    }
    return json;
}

} // namespace npulens
