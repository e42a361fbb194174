#include "analysis/run/run_paths.h"

#include "analysis/text/absolute_path.h"

namespace npulens
{

QStringList absolutePaths(const Run& run)
{
    QStringList absolute;
    for (const QString& path : run.paths.contains(u"-") ? QStringList() : run.paths)
        absolute << cleanAbsolutePath(path);
    return absolute;
}

} // namespace npulens
