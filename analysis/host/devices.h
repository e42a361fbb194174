#pragma once

#include "analysis/host/program.h"
#include "analysis/input/json_file.h"
#include "analysis/logs/npu_smi.h"

namespace npulens
{

/// Runs `npu-smi info` with further arguments.
ProgramOutput npuSmiInfo(const Host& host, const QStringList& arguments = {});

/// The arguments that ask for one type of information on a card, or on one of its chips.
QStringList queryArguments(const QString& type, int npu, std::optional<int> chip = {});
/// Asks again without `chip` where that fails, since some boards take none.
ProgramOutput queryNpu(const Host& host, const QString& type, int npu, std::optional<int> chip);

bool isHealthy(const NpuChip& chip);

struct DeviceSurvey {
    ProgramEnd end = ProgramEnd::Missing;
    QString problem; ///< Why there are no chips.
    NpuSmi smi;
    std::vector<QString> faults; ///< For each chip, the error code and text of one that is not healthy.
};

/// Asks npu-smi, which starts no work on a device.
DeviceSurvey queryDevices(const Host& host);

/// Its keys are a contract: add freely, rename none.
Json deviceSurveyJson(const DeviceSurvey& status);

} // namespace npulens
