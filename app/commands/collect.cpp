#include "analysis/document/text_writer.h"
#include "analysis/host/bundle.h"
#include "analysis/input/files.h"
#include "analysis/input/outputs.h"
#include "analysis/platform/file_names.h"
#include "analysis/platform/file_system.h"
#include "analysis/text/absolute_path.h"
#include "analysis/text/tr.h"
#include "app/commands/all_commands.h"

#include <QFileInfo>

#include <cstdio>

namespace npulens
{
namespace
{

void declareCollectArguments(QCommandLineParser& parser)
{
    parser.addPositionalArgument("PATH", Tr::tr("The job's own logs, profiles and dumps."), "[PATH...]");
    parser.addOption({{"o", "output"},
                      Tr::tr("The bundle to write; - is standard output, and %N the name of this node."),
                      "FILE.tar.gz"});
    parser.addOption({"nodes", Tr::tr("With %N: all nodes of the job, such as npu[01-16], if not Slurm's."), "LIST"});
    parser.addOption({"device", Tr::tr("Query only this NPU, by its id in npu-smi. May be repeated."), "N"});
    parser.addOption({"since", Tr::tr("Take plog and driver logs of this many hours (24)."), "HOURS", "24"});
    parser.addOption({"redact", Tr::tr("Besides secrets, hide hosts, addresses, user names and prompts.")});
}

/// Makes the options those of one node among many, where the name of the output asks for it.
void takePlace(CollectOptions& options, const QCommandLineParser& parser)
{
    if (!options.output.contains(u"%N")) {
        if (parser.isSet("nodes"))
            throw CommandError{Tr::tr("--nodes needs a bundle for each node, such as -o bundles/%N.tar.gz.")};
        return;
    }
    if (parser.isSet("redact")) // Each node would call itself <host-1>.
        throw CommandError{Tr::tr("Redact the nodes' bundles together: collect their folder with --redact.")};
    options.place = clusterPlaceOf(localHost(), parser.value("nodes"));
    if (!options.place)
        throw CommandError{Tr::tr("The list of nodes is not of the form npu[01-16],head.")};
    if (!options.place->nodes.isEmpty() && !options.place->nodes.contains(options.place->node))
        throw CommandError{Tr::tr("This node, %1, is not in the list of nodes.").arg(options.place->node)};
    options.output.replace("%N", options.place->node);
    // Each node would pack the bundles of those that were quicker.
    const auto folderOf = [](const QString& path) { return cleanAbsolutePath(path) + '/'; };
    for (const QString& path : std::as_const(options.paths)) {
        if (folderOf(options.output).startsWith(folderOf(path)))
            throw CommandError{Tr::tr("Write the bundles outside %1, which is collected.").arg(path)};
    }
}

CollectOptions optionsFrom(const QCommandLineParser& parser)
{
    CollectOptions options{.paths = parser.positionalArguments(),
                           .logAge = std::chrono::hours(parser.value("since").toInt()),
                           .output = parser.value("output"),
                           .redact = parser.isSet("redact")};
    // The suffix also keeps a slip of the hand from overwriting a log.
    if (options.output != u"-" && !options.output.endsWith(u".tar.gz") && !options.output.endsWith(u".tgz"))
        throw CommandError{Tr::tr("Name the bundle with -o FILE.tar.gz.")};
    if (options.logAge.count() <= 0)
        throw CommandError{Tr::tr("--since takes a whole number of hours, 1 or more.")};
    takePlace(options, parser);
    for (const QString& path : options.paths) {
        // A node that lacks a path still has its plog, and its bundle says what was not there.
        if (std::error_code error; !options.place && !exists(nativePath(path), error))
            throw CommandError{path + ": " + Tr::tr("There is no such file or folder.")};
    }
    if (options.output != u"-" && isAmongInputs(options.output, options.paths))
        throw CommandError{Tr::tr("%1 is one of the inputs. Choose another name.").arg(options.output)};
    for (const QString& word : parser.values("device")) {
        bool isNumber = false;
        options.npus.push_back(word.toInt(&isNumber));
        if (!isNumber || options.npus.back() < 0)
            throw CommandError{Tr::tr("--device takes the id of one NPU, such as 0.")};
    }
    return options;
}

void collectToStandardOutput(CollectOptions options)
{
    if (isTerminal(StandardStream::Output))
        throw CommandError{Tr::tr("Redirect standard output, or name the bundle with -o FILE.tar.gz.")};
    options.output = pathOf(StandardStream::Output);
    Bundle bundle = gatherBundle(localHost(), options);
    restrictPermissions(descriptorOf(StandardStream::Output), bundle.permissions);
    writeBundle(bundle, "run", descriptorOf(StandardStream::Output));
    std::fputs(qUtf8Printable(plainText(bundleSections(bundle, Tr::tr("the bundle")))), stderr);
}

void collectToFile(const CollectOptions& options)
{
    // Gathering comes first, lest it list the half-written file.
    Bundle bundle = gatherBundle(localHost(), options);
    const QString name = options.place ? options.place->node : QFileInfo(options.output).baseName();
    if (options.place)
        QFileInfo(options.output).dir().mkpath(".");
    writeFileAtomically(
        options.output, [&](int descriptor) { writeBundle(bundle, name.isEmpty() ? "run" : name, descriptor); },
        bundle.permissions);
    printResult(plainText(bundleSections(bundle, options.output)).toUtf8());
}

ExitCode runCollect(const QCommandLineParser& parser)
{
    const CollectOptions options = optionsFrom(parser);
    try {
        options.output == u"-" ? collectToStandardOutput(options) : collectToFile(options);
    } catch (const FileError& error) {
        throw CommandError{Tr::tr("Cannot write %1: %2").arg(options.output, error.message())};
    }
    return ExitCode::Done;
}

} // namespace

Command collectCommand()
{
    return {"collect", Tr::tr("Gather device state, logs and versions into one bundle."), declareCollectArguments,
            runCollect};
}

} // namespace npulens
