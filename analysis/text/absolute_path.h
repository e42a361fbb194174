#pragma once

#include <QDir>

namespace npulens
{

/// Without "." and "..". Links stay as they are, and the path need not exist.
inline QString cleanAbsolutePath(const QString& path)
{
    return QDir::cleanPath(QDir().absoluteFilePath(path));
}

} // namespace npulens
