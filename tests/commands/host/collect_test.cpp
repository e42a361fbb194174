#include "analysis/host/bundle.h"
#include "analysis/synthetic/run_writer.h"
#include "tests/analysis/host/stand_in_host.h"

#include <archive.h>
#include <archive_entry.h>

using namespace npulens;
using namespace npulens::testing;
using namespace std::chrono_literals;

namespace
{

/// By their paths below the bundle's one folder.
using Members = QMap<QString, QByteArray>;

Members unpack(const QByteArray& bundle)
{
    const std::unique_ptr<archive, decltype(&archive_read_free)> reader(archive_read_new(), archive_read_free);
    archive_read_support_format_tar(reader.get());
    archive_read_support_filter_gzip(reader.get());
    archive_read_open_memory(reader.get(), bundle.constData(), bundle.size());
    Members members;
    for (archive_entry* entry = nullptr; archive_read_next_header(reader.get(), &entry) == ARCHIVE_OK;) {
        QByteArray content(archive_entry_size(entry), '\0');
        archive_read_data(reader.get(), content.data(), content.size());
        members[QString::fromUtf8(archive_entry_pathname(entry)).section('/', 1)] = content;
    }
    return members;
}

Members collect(const StandInHost& machine, const CollectOptions& options = {})
{
    Bundle bundle = gatherBundle(machine.host, options);
    QFile file(machine.path("bundle.tar.gz"));
    file.open(QIODevice::WriteOnly);
    writeBundle(bundle, "run", file.handle());
    return unpack(readFile(file.fileName()));
}

QString statusOf(const Members& members, const QString& path)
{
    const Json manifest = Json::parse(members["manifest.json"]);
    for (const Json& item : manifest["items"]) {
        if (item["path"].get<QString>() == path)
            return item["status"].get<QString>();
    }
    return {};
}

QString namesBelow(const Members& members, const QString& folder)
{
    return members.keys().filter(QRegularExpression('^' + folder)).join(' ').remove(folder);
}

void age(const QString& path, std::chrono::seconds by)
{
    QFile file(path);
    file.open(QIODevice::ReadWrite);
    file.setFileTime(QDateTime::currentDateTime().addSecs(-by.count()), QFile::FileModificationTime);
}

} // namespace

class CollectTest : public QObject
{
    Q_OBJECT

private slots:
    void gathersDevicesVersionsAndListedVariables()
    {
        StandInHost machine;
        machine.host.environment.insert("HF_TOKEN", "a-credential");
        machine.host.environment.insert("ASCEND_API_KEY", "a-credential");
        machine.host.environment.insert("TASK_QUEUE_ENABLE", "1");
        const Members members = collect(machine);

        QCOMPARE(members["host/npu-smi-info.txt"], a2Table());
        QCOMPARE(namesBelow(members, "device_logs/device_1/npu_smi/"),
                 "board_info.txt error_counters.txt health.txt power.txt processes.txt temperature.txt usages.txt");
        const QByteArray kernelLog = members["device_logs/dmesg_full.txt"];
        QVERIFY(kernelLog.count('\n') == 1000 && kernelLog.endsWith("entry 1500\n"));

        const Json manifest = Json::parse(members["manifest.json"]);
        QCOMPARE(manifest["versions"]["CANN"].get<QString>(), "8.3.RC1");
        QCOMPARE(manifest["versions"]["firmware"].get<QString>(), "7.7.0.9.220");
        QCOMPARE(manifest["versions"]["torch_npu"].get<QString>(), "2.7.1.post8");
        QCOMPARE(manifest["variables"]["TASK_QUEUE_ENABLE"].get<QString>(), "1");
        for (const QByteArray& content : members)
            QVERIFY(!content.contains("a-credential"));
        for (const QByteArray& call : readFile(machine.path("npu-smi.calls")).trimmed().split('\n'))
            QVERIFY(call.startsWith("info"));
    }

    void queriesOnlyTheChosenDevice()
    {
        const Members members = collect(StandInHost(), {.npus = {1}});
        QVERIFY(members.contains("device_logs/device_1/npu_smi/health.txt"));
        QCOMPARE(namesBelow(members, "device_logs/device_0/"), "");
    }

    void takesRecentLogsAndTheEndsOfLargeOnes()
    {
        const StandInHost machine;
        machine.write("home/ascend/log/run/plog/plog-4711_20260821100000000.log", "new\n");
        age(machine.write("home/ascend/log/run/plog/plog-17_20260801100000000.log", "old\n"), 30h);
        machine.write("home/ascend/log/security/plog/plog-4711_20260821100000000.log", "audit\n");
        machine.write("root/var/log/npu/cron_npu.log", "inspected\n");
        machine.write("root/var/log/npu/hisi_logs/dump.bin", "binary");
        machine.write("root/var/log/npu/slog/device-0/device-0_1.log", QByteArray("0123456789\n").repeated(200'000));
        const Members members = collect(machine);

        QCOMPARE(namesBelow(members, "plog/"), "run/plog-4711_20260821100000000.log");
        QCOMPARE(statusOf(members, "plog"), "left-out");
        QCOMPARE(members["device_logs/cron_full.txt"], "inspected\n");
        QCOMPARE(namesBelow(members, "device_logs/driver_logs/"), "slog/device-0/device-0_1.log");
        const QString driverLog = "device_logs/driver_logs/slog/device-0/device-0_1.log";
        QCOMPARE(members[driverLog], QByteArray("0123456789\n").repeated((1 << 20) / 11));
        QCOMPARE(statusOf(members, driverLog), "partial");
        QVERIFY(collect(machine, {.logAge = 48h}).contains("plog/run/plog/plog-17_20260801100000000.log"));
    }

    void takesEachGivenFileOnceUnderItsOwnName()
    {
        StandInHost machine;
        machine.host.environment.insert("ASCEND_PROCESS_LOG_PATH", machine.path("job/rank0"));
        machine.write("job/rank0/job.log", "zero\n");
        machine.write("job/rank0/model.safetensors", "weights");
        machine.write("job/rank0/.env", "hidden");
        const QString earlier = machine.write("job/rank0/run.tar.gz", "an earlier bundle");
        const QString other = machine.write("job/节点1/job.log", "one\n");
        const Members members = collect(machine, {.paths = {machine.path("job/rank0/"), other}, .output = earlier});
        QCOMPARE(namesBelow(members, "files/"), "rank0/job.log 节点1/job.log");
        QCOMPARE(namesBelow(members, "plog/"), "");
        QCOMPARE(statusOf(members, "files/rank0/model.safetensors"), "left-out");
    }

    void packsWhatIsReadWithoutItsSecrets()
    {
        const StandInHost machine;
        machine.enter();
        const QString log = machine.write("job/a.log", "HF_TOKEN=madeup123\nrefused madeup123\n");
        QFile::setPermissions(log, QFile::ReadOwner);
        machine.write("job/b.log.gz", gzipped("--api-key madeup456\n"));
        machine.write("job/broken.log.gz", gzipped("text\n").left(10) + QByteArray(50, '\xFF'));
        const QString key = machine.write("job/tls.key", "key");
        machine.write("job/run.sh", "python a.py\n");
        QVERIFY(QFile::link(machine.write("outside.log", "private\n"), machine.path("job/link.log")));
        const QString bundle = machine.path("job/run.tar.gz");
        const ProgramResult result = runProgram({"collect", key, machine.path("job"), "-o", bundle});
        QCOMPARE(result.exitCode, 0);

        const QByteArray packed = readFile(bundle);
        const Members members = unpack(packed);
        QCOMPARE(namesBelow(members, "files/job/"), "a.log b.log");
        QCOMPARE(members["files/job/a.log"], "HF_TOKEN=*********\nrefused *********\n");
        QCOMPARE(members["files/job/b.log"], "--api-key *********\n");
        for (const char* told : {"a.log: 2 secrets", "tls.key", "run.sh", "link.log", "broken.log.gz"})
            QVERIFY2(result.out.contains(told), told);
        QVERIFY(!QFile::permissions(bundle).testAnyFlags(QFile::ReadGroup | QFile::ReadOther));
        QCOMPARE(runProgram({"analyze", bundle, "--fail-on", "error"}).exitCode, 2);

        QCOMPARE(runProgram({"collect", machine.path("job"), "-o", bundle}).exitCode, 2);
        QCOMPARE(readFile(bundle), packed);
    }

    void redactsContentsAndNames()
    {
        const StandInHost machine;
        machine.enter();
        // The first file has the host's name bare, and only a later one gives it away.
        machine.write("job/a.log", "lost npubox17\nHF_TOKEN=madeup123\n");
        machine.write("job/npubox17/b.log", "hostname=npubox17 at 10.20.30.40, in /home/madeupuser/a.py\n");
        const QByteArray longLine = QByteArray("npubox17,").repeated(500'000);
        machine.write("job/long.log", longLine);
        const ProgramResult result = runProgram({"collect", machine.path("job"), "--redact", "-o", "-"});
        QCOMPARE(result.exitCode, 0);
        QVERIFY(result.err.contains("1 address"));

        const Members members = unpack(result.out);
        QCOMPARE(members["files/job/a.log"].count("<host-"), 1);
        QCOMPARE(members["files/job/long.log"].count("<host-"), 500'000);
        QVERIFY(members["host/firmware.info"].contains("7.7.0.9.220"));
        const QByteArray all = members.keys().join(' ').toUtf8() + members.values().join(' ');
        for (const char* value : {"npubox17", "madeup", "10.20.30.40"})
            QVERIFY2(!all.contains(value), value);
    }

    void redactsTheBundlesOfAJobTogether()
    {
        const StandInHost machine;
        machine.enter();
        const QString log = machine.write("job.log", "text\n");
        const auto restore = qScopeGuard([] { qunsetenv("SLURMD_NODENAME"); });
        for (const char* node : {"npubox1", "npubox2"}) {
            qputenv("SLURMD_NODENAME", node);
            const QStringList arguments{"collect", log, "--nodes", "npubox[1-3]", "-o", machine.path("all/%N.tar.gz")};
            QCOMPARE(runProgram(arguments).exitCode, 0);
        }
        const QString bundle = machine.path("run.tar.gz");
        QCOMPARE(runProgram({"collect", machine.path("all"), "--redact", "-o", bundle}).exitCode, 0);

        const Members members = unpack(readFile(bundle));
        QVERIFY(!(members.keys().join(' ').toUtf8() + members.values().join(' ')).contains("npubox"));
        QCOMPARE(analyzePaths({bundle}).run->missingNodes().size(), 1);
    }

    void asksABoardThatTakesNoChipNumber()
    {
        const StandInHost machine;
        machine.installNpuSmi(a2Table(), R"(*"-c 0") exit 215 ;;)");
        QVERIFY(collect(machine)["device_logs/device_1/npu_smi/health.txt"].contains("Health Status"));
    }

    void notesMissingFailingAndHangingPrograms()
    {
        StandInHost machine;
        machine.host.queryLimit = 2s;
        machine.installNpuSmi(a2Table(), R"(*"board -i 1") sleep 600 ;;)");
        machine.install("dmesg", "echo 'dmesg: read kernel buffer failed: Operation not permitted' >&2; exit 1");
        QFile::remove(machine.path("bin/python3"));
        const Members members = collect(machine);
        QCOMPARE(statusOf(members, "device_logs/device_1/npu_smi/board_info.txt"), "timed-out");
        QCOMPARE(statusOf(members, "device_logs/device_1/npu_smi/power.txt"), "left-out");
        QCOMPARE(statusOf(members, "device_logs/device_0/npu_smi/power.txt"), "collected");
        QCOMPARE(statusOf(members, "device_logs/dmesg_full.txt"), "failed");
        QVERIFY(members["manifest.json"].contains("python3 is not on the PATH"));
    }

    void theBundleGivesTheVerdictOfItsRun()
    {
        const StandInHost machine;
        machine.enter();
        synthetic::writeRun(machine.path("healthy").toStdString(), {.layers = 1, .steps = 40});
        synthetic::writeRun(machine.path("faulty").toStdString(),
                            {.layers = 1, .steps = 40, .kernelFault = synthetic::KernelFault{}});
        for (const QString& folder : {machine.path("healthy"), machine.path("faulty")}) {
            const QString bundle = folder + ".tar.gz";
            QCOMPARE(runProgram({"collect", folder, "-o", bundle}).exitCode, 0);
            const Analysis direct = analyzePaths({folder});
            const Analysis bundled = analyzePaths({bundle});
            QCOMPARE(bundled.cause() != nullptr, folder.endsWith(u"faulty"));
            QCOMPARE(bundled.verdict.headline, direct.verdict.headline);
            QCOMPARE(bundled.run->replays.size(), direct.run->replays.size());
            QVERIFY(bundled.run->environment.versions.contains("driver"));
        }
    }

    void streamsToStandardOutput()
    {
        const StandInHost machine;
        machine.enter();
        const ProgramResult result = runProgram({"collect", machine.write("job.log", "text\n"), "-o", "-"});
        QCOMPARE(result.exitCode, 0);
        QCOMPARE(unpack(result.out)["files/job.log"], "text\n");
    }

    void refusesWrongUsageAndWritesNothing()
    {
        const StandInHost machine;
        machine.enter();
        const QString log = machine.write("job.log", "text\n");
        const QString bundle = machine.path("run.tar.gz");
        for (const QStringList& arguments : {QStringList{log},
                                             {"-o", log},
                                             {"-o", bundle, machine.path("absent")},
                                             {"-o", bundle, "--device", "0,1"},
                                             {"-o", bundle, "--since", "0"},
                                             {"-o", machine.path("%N.tar.gz"), "--redact"},
                                             {"-o", bundle, "--nodes", "n[1-2]"},
                                             {"-o", machine.path("%N.tar.gz"), "--nodes", "n[2-1]"},
                                             {"-o", machine.path("%N.tar.gz"), "--nodes", "not-this-one"},
                                             {"-o", machine.path("%N.tar.gz"), machine.path()},
                                             {"-o", machine.path("absent/run.tar.gz")}}) {
            const ProgramResult result = runProgram(QStringList("collect") + arguments);
            QVERIFY2(result.exitCode == 2 && !result.err.isEmpty(), qPrintable(arguments.join(' ')));
        }
        QCOMPARE(readFile(log), "text\n");
        QVERIFY(!QFile::exists(bundle));
    }
};

NPULENS_TEST(CollectTest)
#include "collect_test.moc"
