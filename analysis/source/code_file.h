#pragma once

#include <QString>

#include <string>
#include <vector>

// Python and C++ as far as brackets, indentation and quotes tell. No macro is expanded and no type is known.

namespace npulens
{

/// A statement that holds string literals.
struct CodeStatement {
    int firstLine = 0;
    int lastLine = 0;
    std::vector<std::string> literals; ///< As written, without their quotes.
};

struct CodeDefinition {
    /// A binding is the entry that gives a C++ function its Python name.
    enum class Kind : std::uint8_t { Function, Class, Binding };

    Kind kind = Kind::Function;
    std::string name;
    std::string owner; ///< Its class; may be empty.
    int line = 0;
    int lastLine = 0;
    std::size_t begin = 0; ///< In bytes, from the end of its name to the end of its body.
    std::size_t end = 0;
};

/// Lines count from 1.
struct CodeFile {
    CodeFile(QString absolutePath, QString shownPath, std::string content);

    int lineCount() const { return static_cast<int>(lineStarts.size()); }
    /// Empty outside the file.
    QString line(int number) const;
    int lineAt(std::size_t offset) const;
    /// The innermost one around the line, or null.
    const CodeDefinition* definitionAt(int number) const;
    /// "NPUGraph.replay" or "NPUGraph::replay".
    QString nameOf(const CodeDefinition& definition) const;

    QString path;
    QString label; ///< The path within its source folder.
    bool isPython = false;
    std::string text;
    std::string code; ///< The text with blanks for comments, directives and what strings hold.
    std::vector<std::size_t> lineStarts;
    std::vector<CodeStatement> statements;
    std::vector<CodeDefinition> definitions;
};

/// The name that starts at `offset`; may be empty.
std::string_view nameStartingAt(std::string_view code, std::size_t offset);
/// The name that ends just before `offset`; may be empty.
std::string_view nameEndingAt(std::string_view code, std::size_t offset);
/// Where `word` first stands as a whole word, or npos.
std::size_t findWholeWord(std::string_view text, std::string_view word);

} // namespace npulens
