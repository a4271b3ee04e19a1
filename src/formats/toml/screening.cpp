// toml++ 3.3 runs out of stack on a key with very many parts, and its behaviour is undefined when it asks whether an
// accented letter is a blank, which it does everywhere outside quotes and comments.
#include <format>

#include "formats/text.hpp"
#include "formats/toml/reader.hpp"

namespace liminal::toml_format {
namespace {

constexpr int kDeepestKey = 64;

bool is_ascii(char letter) { return static_cast<unsigned char>(letter) < 0x80; }

// Just past the string that opens at `start`, or at what toml++ would look at as a blank.
std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string closing(text.substr(start, 3) == std::string(3, quote) ? 3 : 1, quote);
  for (std::size_t at = start + closing.size(); at < text.size(); ++at) {
    if (text.substr(at).starts_with(closing)) return closing.size() == 1 ? at + 1 : text.find_first_not_of(quote, at);
    if (text[at] == '\n' && closing.size() == 1) return at;
    if (text[at] != '\\' || quote != '"') continue;
    const std::size_t next = text.find_first_not_of(" \t\n", ++at);
    if (next != std::string_view::npos && !is_ascii(text[next])) return next;
  }
  return text.size();
}

}  // namespace

std::string screened(std::string_view text, const std::string& file) {
  text = without_byte_order_mark(text);
  std::string plain;
  for (const std::string_view line : lines_of(text)) plain.append(line) += '\n';
  int parts = 0;
  for (std::size_t at = 0; at < plain.size();) {
    const char letter = plain[at];
    if (std::string_view(",=\n").contains(letter)) parts = 0;
    if (!is_ascii(letter) || (letter == '.' && ++parts == kDeepestKey)) {
      throw InputError(std::format("{}:{}", file, line_at(plain, at)),
                       letter == '.' ? std::format("a key may have at most {} parts", kDeepestKey)
                                     : R"(a character that is not ASCII needs straight quotes round it, as in "é")");
    }
    if (letter == '"' || letter == '\'') {
      at = end_of_string(plain, at);
    } else {
      at = letter == '#' ? plain.find('\n', at) : at + 1;
    }
  }
  return plain;
}

}  // namespace liminal::toml_format
