#include "analysis/source/code_file.h"

#include "analysis/source/code_outline.h"
#include "analysis/text/ascii.h"

#include <algorithm>

namespace npulens
{
namespace
{

/// Fills a file's `code` and `statements` in one pass.
class CodeScanner
{
public:
    explicit CodeScanner(CodeFile& file) : m_file(file), m_text(file.text)
    {
        const char* const text = m_text.data();
        for (std::size_t at = 0, size = m_text.size(); at < size;) {
            const char character = text[at];
            if (character == ' ' || character == '\t') {
                ++at;
            } else if (character == '\n') {
                endLine(at);
                ++at;
            } else if (file.isPython ? character == '#' : character == '/' && text[at + 1] == '/') {
                at = blank(at, m_text.find('\n', at));
            } else if (!file.isPython && character == '/' && text[at + 1] == '*') {
                at = blank(at, std::min(m_text.find("*/", at + 2), size) + 2);
            } else {
                at = scanToken(at, character);
            }
        }
        endStatement();
    }

    std::vector<CodeRange> statements;
    std::vector<CodeRange> literals;

private:
    std::size_t blank(std::size_t begin, std::size_t end)
    {
        end = std::min(end, m_text.size());
        for (char *each = m_file.code.data() + begin, *last = m_file.code.data() + end; each < last; ++each)
            *each = *each == '\n' ? '\n' : ' ';
        return end;
    }

    std::size_t scanToken(std::size_t at, char character)
    {
        if (m_open.end == 0)
            m_open.begin = at;
        m_inDirective |= character == '#';
        if (isWordChar(character)) {
            m_open.end = at + nameStartingAt(m_text, at).size();
        } else {
            const bool separatesDigits = !m_file.isPython && character == '\'' && at > 0 && isWordChar(m_text[at - 1]);
            m_open.end = character == '"' || (character == '\'' && !separatesDigits) ? scanString(at) : at + 1;
        }
        const std::size_t end = m_open.end;
        if (m_inDirective)
            blank(at, end);
        if (!m_file.isPython && (character == ';' || character == '{' || character == '}'))
            endStatement();
        else if (character == '(' || character == '[' || character == '{')
            ++m_depth;
        else if (character == ')' || character == ']' || character == '}')
            m_depth = std::max(m_depth - 1, 0);
        return end;
    }

    std::size_t scanString(std::size_t at)
    {
        std::string closing(1, m_text[at]);
        std::size_t begin = at + 1;
        const std::size_t bracket = m_text.substr(at, 18).find('(');
        const bool raw = !m_file.isPython && nameEndingAt(m_text, at) == "R" && bracket != std::string_view::npos;
        if (raw) {
            closing = ')' + std::string(m_text.substr(begin, bracket - 1)) + '"';
            begin = at + bracket + 1;
        } else if (m_file.isPython && m_text.substr(at, 3) == std::string(3, m_text[at])) {
            closing = m_text.substr(at, 3);
            begin = at + 3;
        }
        const char* const text = m_text.data();
        const char first = closing.front();
        const bool oneLine = closing.size() == 1;
        std::size_t end = begin;
        for (const std::size_t size = m_text.size(); end < size; end += text[end] == '\\' && !raw ? 2 : 1) {
            if (text[end] == first && m_text.substr(end).starts_with(closing))
                break;
            if (text[end] == '\n' && oneLine) {
                closing.clear();
                break;
            }
        }
        end = blank(begin, end);
        literals.push_back({begin, end});
        const bool isDocumentation = m_file.isPython && !oneLine && at <= m_open.begin + 1;
        if (!isDocumentation)
            m_strings.emplace_back(m_text.substr(begin, end - begin));
        return std::min(end + closing.size(), m_text.size());
    }

    void endLine(std::size_t at)
    {
        if (at > 0 && m_text[at - 1] == '\\')
            return;
        if (m_file.isPython ? m_depth == 0 : m_inDirective)
            endStatement();
        m_inDirective = false;
    }

    void endStatement()
    {
        if (m_open.end > 0)
            statements.push_back(m_open);
        if (!m_strings.empty())
            m_file.statements.push_back({m_file.lineAt(m_open.begin), m_file.lineAt(m_open.end - 1), m_strings});
        m_strings.clear();
        m_open = {};
    }

    CodeFile& m_file;
    std::string_view m_text; ///< Of a std::string, so a NUL follows it.
    CodeRange m_open;        ///< The statement being read; its end is 0 between two.
    std::vector<std::string> m_strings;
    int m_depth = 0;
    bool m_inDirective = false;
};

} // namespace

CodeFile::CodeFile(QString absolutePath, QString shownPath, std::string content)
    : path(std::move(absolutePath)), label(std::move(shownPath)), isPython(path.endsWith(u".py", Qt::CaseInsensitive)),
      text(std::move(content)), code(text), lineStarts{0}
{
    for (std::size_t at = text.find('\n'); at != std::string::npos && at + 1 < text.size();
         at = text.find('\n', at + 1))
        lineStarts.push_back(at + 1);
    const CodeScanner scanner(*this);
    definitions = isPython ? pythonDefinitions(*this, scanner.statements) : nativeDefinitions(*this, scanner.literals);
}

QString CodeFile::line(int number) const
{
    if (number < 1 || number > lineCount())
        return {};
    const std::size_t begin = lineStarts[number - 1];
    return QString::fromStdString(text.substr(begin, text.find('\n', begin) - begin));
}

int CodeFile::lineAt(std::size_t offset) const
{
    return static_cast<int>(std::upper_bound(lineStarts.begin(), lineStarts.end(), offset) - lineStarts.begin());
}

const CodeDefinition* CodeFile::definitionAt(int number) const
{
    const CodeDefinition* innermost = nullptr;
    for (const CodeDefinition& each : definitions) {
        if (each.line <= number && number <= each.lastLine && (!innermost || each.begin > innermost->begin))
            innermost = &each;
    }
    return innermost;
}

QString CodeFile::nameOf(const CodeDefinition& definition) const
{
    const char* separator = isPython ? "." : "::";
    return QString::fromStdString(definition.owner.empty() ? definition.name
                                                           : definition.owner + separator + definition.name);
}

std::string_view nameStartingAt(std::string_view code, std::size_t offset)
{
    const char* const text = code.data();
    const std::size_t size = code.size();
    offset = offset < size ? offset : size;
    std::size_t end = offset;
    while (end < size && isWordChar(text[end]))
        ++end;
    return {text + offset, end - offset};
}

std::string_view nameEndingAt(std::string_view code, std::size_t offset)
{
    std::size_t begin = offset;
    while (begin > 0 && isWordChar(code[begin - 1]))
        --begin;
    return code.substr(begin, offset - begin);
}

std::size_t findWholeWord(std::string_view text, std::string_view word)
{
    std::size_t at = text.find(word);
    for (; at != std::string_view::npos; at = text.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || !isWordChar(text[at - 1])) && (end == text.size() || !isWordChar(text[end])))
            break;
    }
    return at;
}

} // namespace npulens
