#pragma once

#include "analysis/document/private_text.h"

#include <QByteArray>
#include <QSet>
#include <QString>

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <functional>
#include <map>
#include <set>

namespace npulens
{

struct Environment;

/// Secrets are hidden in all that is made to be passed on; the rest on request.
enum class Hiding : std::uint8_t { Secrets, Everything };

struct HiddenValue {
    PrivateKind kind = PrivateKind::Secret;
    QString standIn;
    QString value;
};

/// "Hidden: 1 secret, 2 hosts"; empty for none.
QString hiddenCounts(const std::vector<HiddenValue>& values);

/// Replaces what is private: one value always by the same stand-in, such as `<host-1>`.
/// A name is known by what surrounds it, as in /home/NAME, and from then on is replaced wherever it stands as a word.
/// So let it learn all texts before it redacts the first.
class Redactor
{
public:
    explicit Redactor(Hiding hiding) : m_hiding(hiding) {}

    void learn(const QString& text);
    /// For a name that nothing in the text may give away.
    void learnHost(const QString& name);
    /// Learns its variables and settings, and spares its versions: 8.2.0.1 only looks like an address.
    void learn(const Environment& environment);

    QString redacted(const QString& text);
    /// What redacted() has replaced so far, by kind.
    std::vector<HiddenValue> hidden() const;

private:
    struct Known {
        PrivateKind kind = PrivateKind::Secret;
        int number = 0;
        bool used = false;
    };

    /// Notes each value that its surroundings reveal, and returns where they are.
    std::vector<std::string_view> discover(std::string_view text);
    void remember(PrivateKind kind, std::string_view value);
    void addKnownWords(std::string_view text, std::vector<std::string_view>& spans) const;

    Hiding m_hiding;
    std::map<std::string, Known, std::less<>> m_known;
    std::set<std::string, std::less<>> m_words; ///< The values that are distinct enough to be replaced anywhere.
    std::set<std::size_t> m_wordLengths;
    QSet<QString> m_kept;
    std::array<int, 5> m_counts{}; ///< By PrivateKind.
};

/// Overwrites the secrets in a stream of whole lines with asterisks, so that sizes and offsets stay.
class SecretMask
{
public:
    /// Returns how many places it overwrote.
    std::int64_t apply(QByteArray& lines);

private:
    std::set<QByteArray> m_seen; ///< Looked for in all that follows, with or without a name before them.
};

/// Calls `change` on every string value.
void changeStrings(nlohmann::json& root, const std::function<void(QString&)>& change);
void hideSecrets(nlohmann::json& root);
/// In variables and settings, which nothing needs whole.
void hideSecrets(Environment& environment);

} // namespace npulens
