#include "formats/pack.hpp"

#include <bit>
#include <cstring>
#include <format>
#include <utility>

#include "core/random.hpp"
#include "formats/pictures.hpp"

namespace liminal {
namespace {

constexpr std::string_view kPackMark = "LIMINAL PACK";
constexpr std::uint32_t kPackVersion = 1;

static_assert(std::endian::native == std::endian::little);

void put(std::string& bytes, std::size_t number) {
  const auto word = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(number));
  bytes.append(word.data(), word.size());
}

struct Unpacker {
  std::string_view bytes;
  std::string where;

  [[noreturn]] void refuse() const { throw InputError(where, "it is damaged; export the game again"); }

  std::string_view take(std::size_t count) {
    if (count > bytes.size()) refuse();
    return std::exchange(bytes, bytes.substr(count)).substr(0, count);
  }

  std::uint32_t number() {
    std::uint32_t word = 0;
    std::memcpy(&word, take(sizeof word).data(), sizeof word);
    return word;
  }
};

}  // namespace

std::uint32_t Pack::checksum_of(std::string_view bytes) {
  std::uint32_t sum = 0;
  for (const char byte : bytes) sum = sum * 0x01000193U + static_cast<unsigned char>(byte);
  return scrambled(sum);
}

Pack::Pack(std::string_view bytes, const std::string& where) {
  if (!bytes.starts_with(kPackMark)) throw InputError(where, "it is not a Liminal pack");
  Unpacker rest{bytes.substr(kPackMark.size()), where};
  if (const std::uint32_t version = rest.number(); version > kPackVersion)
    throw InputError(where, std::format("it is version {}, and this Liminal reads up to {}", version, kPackVersion));
  if (const std::uint32_t sum = rest.number(); sum != checksum_of(rest.bytes)) rest.refuse();
  while (!rest.bytes.empty()) {
    std::string& contents = files_[std::string(rest.take(rest.number()))];
    contents = rest.take(rest.number());
  }
}

std::string Pack::bytes() const {
  std::string body;
  for (const auto& [name, contents] : files_) {
    for (const std::string* part : {&name, &contents}) {
      put(body, part->size());
      body += *part;
    }
  }
  std::string head(kPackMark);
  put(head, kPackVersion);
  put(head, checksum_of(body));
  return head + body;
}

void Pack::add_level(const std::string& name, const Plan& plan) {
  // Pictures go by what they show, so that levels share them.
  const auto add_picture = [&](const std::string& /*name*/, const Image& picture) {
    std::string bytes;
    put(bytes, static_cast<std::size_t>(picture.width()));
    put(bytes, static_cast<std::size_t>(picture.height()));
    for (int y = 0; y < picture.height(); ++y)
      bytes.append(reinterpret_cast<const char*>(&picture.at(0, y)),
                   sizeof(Pixel) * static_cast<std::size_t>(picture.width()));
    std::string path = std::format("{:08x}.pixels", checksum_of(bytes));
    while (files_.try_emplace(path, bytes).first->second != bytes) path += '+';
    return path;
  };
  files_[name] = spell_level(plan, add_picture);
}

const std::string& Pack::file(const std::string& name) const {
  const auto found = files_.find(name);
  if (found == files_.end()) throw InputError(name, "this game has no such level");
  return found->second;
}

std::optional<Story> Pack::story() const {
  if (!files_.contains("game.toml")) return std::nullopt;
  return parse_story(file("game.toml"), "game.toml");
}

Plan Pack::level(const std::string& name) const {
  return parse_level(file(name), name, [&](const std::string& path) {
    Unpacker rest{file(path), path};
    const std::uint32_t width = rest.number();
    const std::uint32_t height = rest.number();
    if (std::min(width, height) == 0 || std::max(width, height) > 1U << 14U ||
        rest.bytes.size() != sizeof(Pixel) * width * height)
      rest.refuse();
    Image picture(static_cast<int>(width), static_cast<int>(height));
    for (int y = 0; y < picture.height(); ++y)
      std::memcpy(&picture.at(0, y), rest.take(sizeof(Pixel) * width).data(), sizeof(Pixel) * width);
    return picture;
  });
}

}  // namespace liminal
