// The Universal Doom Map Format: blocks of `key = value;`, in any order.
#include <algorithm>
#include <charconv>
#include <format>

#include "formats/doom/map.hpp"
#include "formats/text.hpp"
#include "liminal/error.hpp"

namespace liminal::doom {
namespace {

constexpr double kLargestNumber = 1e6;

class Scanner {
 public:
  Scanner(std::string_view text, const std::string& where) : text_(text), where_(where) {}

  /// A word, one sign, or a string with its opening quote. Empty at the end.
  std::string_view next() {
    skip_blanks();
    const std::size_t start = at_;
    if (at_ == text_.size()) return {};
    if (text_[at_] == '"') {
      for (++at_; at_ < text_.size() && text_[at_] != '"';) at_ += text_[at_] == '\\' ? 2U : 1U;
      if (at_ >= text_.size()) reject(start, "a string is not closed");
      return text_.substr(start, at_++ - start);
    }
    at_ = std::max(std::min(text_.find_first_of(" \t\r\n{}=;\"/", at_), text_.size()), at_ + 1);
    return text_.substr(start, at_ - start);
  }

  void expect(std::string_view wanted, std::string_view found) const {
    if (found != wanted)
      reject(at_, std::format("expected \"{}\", not {}", wanted, found.empty() ? "the end" : found.substr(0, 40)));
  }

  [[nodiscard]] std::size_t offset() const { return at_; }
  [[noreturn]] void reject(std::size_t offset, const std::string& cause) const {
    throw InputError(std::format("{}: TEXTMAP line {}", where_, line_at(text_, offset)), cause);
  }

 private:
  void skip_blanks() {
    while (at_ < text_.size()) {
      const std::string_view rest = text_.substr(at_);
      if (rest.starts_with("//")) {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      } else if (rest.starts_with("/*")) {
        if (!rest.substr(2).contains("*/")) reject(at_, "a comment is not closed");
        at_ = text_.find("*/", at_ + 2) + 2;
      } else if (static_cast<unsigned char>(rest[0]) <= ' ') {
        ++at_;
      } else {
        return;
      }
    }
  }

  std::string_view text_;
  const std::string& where_;
  std::size_t at_ = 0;
};

class Block {
 public:
  explicit Block(Scanner& scanner) : scanner_(scanner), offset_(scanner.offset()) {
    for (std::string_view key = scanner.next(); key != "}"; key = scanner.next()) {
      scanner.expect("=", scanner.next());
      fields_.emplace_back(lower_case(key), scanner.next());
      scanner.expect(";", scanner.next());
    }
  }

  [[nodiscard]] std::size_t offset() const { return offset_; }
  [[nodiscard]] bool flag(std::string_view key) const { return lower_case(find(key).value_or("")) == "true"; }

  [[nodiscard]] std::string name(std::string_view key) const {
    const std::string_view value = find(key).value_or("-");
    return upper_case(value.substr(value.starts_with('"') ? 1 : 0));
  }

  [[nodiscard]] double number(std::string_view key, std::optional<double> otherwise = std::nullopt,
                              double most = kLargestNumber) const {
    const std::optional<std::string_view> value = find(key);
    if (!value && !otherwise) scanner_.reject(offset_, std::format("\"{}\" is missing", key));
    const std::optional<double> number = value ? parse(*value) : otherwise;
    if (number && std::abs(*number) <= most) return *number;
    scanner_.reject(offset_, std::format("\"{}\" should be a number, of at most {}", key, most));
  }

  [[nodiscard]] int whole(std::string_view key, std::optional<double> otherwise = std::nullopt) const {
    return static_cast<int>(number(key, otherwise, INT32_MAX));
  }
  [[nodiscard]] float real(std::string_view key) const { return static_cast<float>(number(key, 0)); }

  [[nodiscard]] std::vector<int> ids() const {
    std::vector<int> all{std::max(whole("id", 0), 0)};
    const std::string more = name("moreids");
    for (const std::string_view word : words_of(more)) {
      if (const auto id = parse_number(word); id && *id > 0 && *id < kLargestNumber)
        all.push_back(static_cast<int>(*id));
    }
    return all;
  }

  /// Whether a key that begins with one of the words has other than its usual value.
  [[nodiscard]] bool sets_any(std::initializer_list<std::string_view> words) const {
    return std::ranges::any_of(fields_, [&](const auto& field) {
      const bool is_listed =
          std::ranges::any_of(words, [&](std::string_view word) { return field.first.starts_with(word); });
      return is_listed && parse(field.second).value_or(0) != (field.first.contains("scale") ? 1 : 0);
    });
  }

 private:
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const {
    const auto found = std::ranges::find(fields_.rbegin(), fields_.rend(), key,
                                         [](const auto& field) { return std::string_view(field.first); });
    return found == fields_.rend() ? std::nullopt : std::optional(found->second);
  }

  // Whole numbers are as in C, so they can be hexadecimal or octal.
  static std::optional<double> parse(std::string_view text) {
    std::string_view digits = text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    const bool is_hex = digits.starts_with("0x") || digits.starts_with("0X");
    digits.remove_prefix(is_hex ? 2 : 0);
    std::uint32_t value = 0;
    const auto [end, error] =
        std::from_chars(std::to_address(digits.begin()), std::to_address(digits.end()), value, is_hex ? 16 : 8);
    if (!(is_hex || digits.starts_with('0')) || error != std::errc{} || end != std::to_address(digits.end()))
      return parse_number(text);
    return text.starts_with('-') ? -1.0 * value : value;
  }

  const Scanner& scanner_;
  std::size_t offset_;
  std::vector<std::pair<std::string, std::string_view>> fields_;
};

class UdmfReader {
 public:
  UdmfReader(std::string_view text, Map& map) : scanner_(text, map.where), map_(map) {}

  void read() {
    for (std::string_view word = scanner_.next(); !word.empty(); word = scanner_.next()) {
      if (const std::string_view sign = scanner_.next(); sign != "=") {
        scanner_.expect("{", sign);
        add(lower_case(word), Block(scanner_));
        continue;
      }
      const std::string value = lower_case(scanner_.next());
      scanner_.expect(";", scanner_.next());
      if (lower_case(word) == "namespace") read_namespace(value.substr(value.starts_with('"') ? 1 : 0));
    }
    for (std::size_t i = 0; i < ends_.size(); ++i) resolve(map_.linedefs[i], ends_[i]);
  }

 private:
  struct Ends {
    Index from;
    Index to;
    std::size_t offset;
  };

  void read_namespace(const std::string& name) {
    map_.is_for_eternity = name == "eternity";
    map_.is_parameterised = std::ranges::contains(std::array{"hexen", "zdoom", "eternity", "dsda", "vavoom"}, name);
  }

  void note(bool is_used, const std::string& feature) {
    if (is_used) ++map_.left_out[feature];
  }

  void add(const std::string& kind, const Block& block) {
    if (kind == "vertex") {
      vertices_.push_back({block.number("x"), block.number("y")});
      note(block.sets_any({"zfloor", "zceiling"}), "slopes");
    } else if (kind == "linedef") {
      add_linedef(block);
    } else if (kind == "sidedef") {
      map_.sidedefs.push_back({{block.real("offsetx"), block.real("offsety")},
                               block.name("texturetop"),
                               block.name("texturebottom"),
                               block.name("texturemiddle"),
                               static_cast<Index>(block.whole("sector"))});
      note(block.sets_any({"offsetx_", "offsety_", "scalex_", "scaley_"}), "panned or scaled textures");
      note(block.sets_any({"light"}), "coloured or separate light");
    } else if (kind == "sector") {
      map_.sectors.push_back({{block.real("heightfloor"), block.real("heightceiling")},
                              block.name("texturefloor"),
                              block.name("textureceiling"),
                              block.whole("lightlevel", 160),
                              block.ids()});
      note(block.sets_any({"floorplane_a", "floorplane_b", "ceilingplane_a", "ceilingplane_b"}), "slopes");
      note(block.sets_any({"lightfloor", "lightceiling", "fadecolor"}) ||
               block.whole("lightcolor", 0xFFFFFF) != 0xFFFFFF,
           "coloured or separate light");
      note(block.sets_any({"portalfloor", "portalceiling"}), "sector portals");
      note(block.sets_any({"xpanning", "ypanning", "xscale", "yscale", "rotation"}), "panned or scaled textures");
    } else if (kind == "thing") {
      map_.things.push_back({{block.number("x"), block.number("y")},
                             block.real("angle"),
                             block.whole("type"),
                             block.flag("skill3") && block.flag("single"),
                             block.whole("id", 0),
                             block.whole("arg0", 0)});
    }
  }

  void add_linedef(const Block& block) {
    ends_.push_back({static_cast<Index>(block.whole("v1")), static_cast<Index>(block.whole("v2")), block.offset()});
    Linedef line{.front = static_cast<Index>(block.whole("sidefront")),
                 .back = static_cast<Index>(block.whole("sideback", -1)),
                 .blocking = block.flag("blocking") || block.flag("blockplayers") || block.flag("blockeverything"),
                 .two_sided = true,
                 .upper_unpegged = block.flag("dontpegtop"),
                 .lower_unpegged = block.flag("dontpegbottom"),
                 .special = block.whole("special", 0),
                 .ids = block.ids(),
                 .is_walked = block.flag("playercross") || block.flag("anycross"),
                 .is_used = block.flag("playeruse"),
                 .is_used_behind = block.flag("playeruseback"),
                 .is_front_only = block.flag("firstsideonly"),
                 .wraps_middle = block.flag("wrapmidtex")};
    note(block.flag("midtex3d") || block.number("alpha", 1) < 1, "solid or translucent middle textures");
    for (std::size_t i = 0; i < line.args.size(); ++i) line.args[i] = block.whole(std::format("arg{}", i), 0);
    map_.linedefs.push_back(std::move(line));
  }

  void resolve(Linedef& line, const Ends& ends) const {
    const auto checked = [&](Index index, std::size_t count, std::string_view kind) {
      if (index >= count)
        scanner_.reject(ends.offset, std::format("this linedef leads to {} {}, but the map has {}", kind,
                                                 static_cast<int>(index), count));
      return index;
    };
    line.from = vertices_[checked(ends.from, vertices_.size(), "vertex")];
    line.to = vertices_[checked(ends.to, vertices_.size(), "vertex")];
    for (const Index side : {line.front, line.back}) {
      if (side != kNone)
        checked(map_.sector_of(checked(side, map_.sidedefs.size(), "sidedef")), map_.sectors.size(), "sector");
    }
    if (!map_.is_parameterised && line.args[0] != 0) line.ids = {line.args[0]};
  }

  Scanner scanner_;
  Map& map_;
  std::vector<Point> vertices_;
  std::vector<Ends> ends_;
};

}  // namespace

void read_udmf(std::string_view text, Map& map) { UdmfReader(without_byte_order_mark(text), map).read(); }

}  // namespace liminal::doom
