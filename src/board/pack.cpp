#include "board/pack.hpp"

#include <cstring>

#include "core/random.hpp"

namespace liminal::board {
namespace {

constexpr const char* kDamaged = "the pack is damaged or cut short";

// It catches a compiler that lays the items out in another way, and an engine whose items have changed.
constexpr std::uint32_t kLayout = [] {
  std::uint32_t layout = 0;
  Contents contents;
  for_each_array(contents,
                 [&]<class T>(std::span<T>) { layout = signature_of(layout, static_cast<std::uint32_t>(sizeof(T))); });
  return layout;
}();

}  // namespace

Head head_for(std::span<const std::uint32_t> words) {
  std::uint32_t checksum = 0;
  for (const std::uint32_t word : words) checksum = scrambled(checksum + word + 1);
  return {.layout = kLayout, .words = static_cast<std::uint32_t>(words.size()), .checksum = checksum};
}

std::expected<Contents, const char*> open_pack(std::span<const std::byte> bytes) {
  constexpr std::size_t kWord = sizeof(std::uint32_t);
  Head head;
  if (bytes.size() < sizeof head) return std::unexpected(kDamaged);
  std::memcpy(&head, bytes.data(), sizeof head);
  if (head.mark != Head::kMark) return std::unexpected("it is not a pack from `liminal export board`");
  if (head.version != Head::kVersion || head.layout != kLayout)
    return std::unexpected("the pack is from another version of Liminal; export the level again");
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % kWord != 0)
    return std::unexpected("the pack must be at an address that four divides");
  if (head.words > (bytes.size() - sizeof head) / kWord) return std::unexpected(kDamaged);
  std::span rest(reinterpret_cast<const std::uint32_t*>(bytes.data() + sizeof head), head.words);
  if (head_for(rest).checksum != head.checksum) return std::unexpected(kDamaged);

  Contents contents;
  bool is_whole = true;
  for_each_array(contents, [&]<class T>(std::span<T>& items) {
    static_assert(alignof(T) <= kWord);
    is_whole &= !rest.empty() && rest[0] <= (rest.size() - 1) * kWord / sizeof(T);
    if (!is_whole) return;
    items = {reinterpret_cast<T*>(rest.data() + 1), rest[0]};
    rest = rest.subspan(1 + (items.size_bytes() + kWord - 1) / kWord);
  });
  if (!is_whole || contents.setting.size() != 1) return std::unexpected(kDamaged);
  contents.world.atmosphere = contents.setting[0].atmosphere;
  return contents;
}

}  // namespace liminal::board
