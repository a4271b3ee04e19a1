#include "liminal/board.hpp"

#include <algorithm>
#include <optional>

#include "board/fillers.hpp"
#include "core/state.hpp"
#include "core/view.hpp"

namespace liminal {
namespace {

constexpr int kUsualBudget = 200;
// In one strip. Past these, the farthest are left out.
constexpr std::size_t kMostOverlays = 24;
constexpr std::size_t kMostOverlayColumns = std::size_t{16} * Strip::kWidth;
constexpr std::size_t kMostPillarColumns = std::size_t{3} * Strip::kWidth;

class StripPainter final : public Painter {
 public:
  explicit StripPainter(const board::Target& target) : target_(target) {}

  void wall(const WallSpan& span) override { fill_wall(target_, span, false); }
  void plane(const Plane& plane, std::span<const RowSpan> rows) override { fill_plane(target_, plane, rows); }
  void fog(const Region& region, const Upright& /*at*/) override { fill_fog(target_, region); }
  void overlay(const WallSpan& span) override { fill_wall(target_, span, span.kind != WallSpan::Kind::kPillar); }
  void panel(const PanelSpan& span) override { blend_panel(target_, span); }
  void water(const WaterSpan& span) override { blend_water(target_, span); }

 private:
  const board::Target& target_;
};

}  // namespace

struct Board::Parts {
  Parts(const board::Contents& opened, int rows, Arena& arena)
      : contents(opened),
        height(rows),
        strips(arena.take<std::uint32_t>(Strip::kWidth * static_cast<std::size_t>(rows))),
        spare(arena.take<std::uint32_t>(static_cast<std::size_t>(rows))),
        memory{arena.take<Wedge>(ViewMemory::wedges_needed(Strip::kWidth)),
               arena.take<Row>(ViewMemory::rows_needed(Strip::kWidth, rows)),
               arena.take<float>(Strip::kWidth),
               arena.take<Overlay>(kMostOverlays),
               arena.take<Row>(2 * kMostOverlayColumns),
               arena.take<float>(2 * kMostPillarColumns)},
        lamp(arena),
        state(starting_state(contents.world, arena)) {}

  // With its own place in the arena, which is null if that does not fit.
  static Parts* make(const board::Contents& contents, int height, Arena& arena) {
    struct alignas(Parts) Bytes : std::array<std::byte, sizeof(Parts)> {};
    const std::span room = arena.take<Bytes>(1);
    const Parts parts(contents, height, arena);
    return arena.fits() ? new (room.data()) Parts(parts) : nullptr;
  }

  [[nodiscard]] const Movement& movement() const { return contents.setting[0].movement; }

  board::Contents contents;
  int height;
  std::span<std::uint32_t> strips;  // two of them, in words so that they are aligned for pairs and for DMA
  std::span<std::uint32_t> spare;
  ViewMemory memory;
  board::Lamp lamp;
  State state;
  Player player;
  std::optional<View> view;
  int budget = kUsualBudget;
  bool is_on_second_strip = false;
};

std::expected<std::size_t, const char*> Board::memory_needed(std::span<const std::byte> pack, int height) {
  const auto contents = board::open_pack(pack);
  if (!contents) return std::unexpected(contents.error());
  Arena measuring;
  Parts::make(*contents, std::clamp(height, 1, kLargestSide), measuring);
  return measuring.used() + alignof(Parts);
}

std::expected<Board, const char*> Board::start(std::span<const std::byte> pack, std::span<std::byte> memory, int width,
                                               int height) {
  if (std::min(width, height) < 1 || std::max(width, height) > kLargestSide)
    return std::unexpected("the picture must be from 1 to 1024 pixels each way");
  const auto contents = board::open_pack(pack);
  if (!contents) return std::unexpected(contents.error());
  Arena arena(memory);
  Parts* const parts = Parts::make(*contents, height, arena);
  if (parts == nullptr) return std::unexpected("there is too little memory; `Board::memory_needed` says how much");
  const Board started(parts, width);
  parts->player = spawn_player(started.scene(), parts->movement(), contents->setting[0].start);
  return started;
}

void Board::tick(const Command& command, Audience* audience) {
  liminal::tick(scene(), parts_->movement(), parts_->player, command, audience);
}

void Board::begin_frame(float share) {
  const Scene now = scene();
  arrange(now, player(), share, true);
  View& view = parts_->view.emplace(now, camera_of(now, player(), share), width_, parts_->height);
  view.budget = parts_->budget;
  parts_->lamp.choose(now, player(), view.eye);
}

Strip Board::draw_strip(int left) {
  Parts& parts = *parts_;
  const View& view = *parts.view;  // NOLINT(bugprone-unchecked-optional-access): `begin_frame` has made it
  const Columns strip{left, std::min(left + Strip::kWidth, width_)};
  parts.is_on_second_strip = !parts.is_on_second_strip;
  auto* const pixels =
      reinterpret_cast<board::Half*>(&parts.strips[parts.is_on_second_strip ? parts.strips.size() / 2 : 0]);
  const board::Target target{parts.contents,
                             view.projection,
                             board::Air(parts.contents.world.atmosphere),
                             parts.lamp,
                             pixels,
                             parts.spare.data(),
                             left};
  StripPainter painter(target);
  find_spans(view, strip, parts.memory, painter);
  for (std::ptrdiff_t row = 1; strip.count() < Strip::kWidth && row < parts.height; ++row)
    std::copy_n(pixels + row * Strip::kWidth, strip.count(), pixels + row * strip.count());
  return {left, strip.count(), {pixels, static_cast<std::size_t>(strip.count() * parts.height)}};
}

void Board::set_budget(int cells) { parts_->budget = std::clamp(cells, 32, 1 << 20); }

Scene Board::scene() const { return {parts_->contents.world, parts_->state}; }

Player& Board::player() const { return parts_->player; }

bool Board::is_at_exit() const {
  return std::ranges::any_of(parts_->contents.exits,
                             [&](const Pose& exit) { return has_reached(scene(), player(), exit); });
}

std::string_view Board::text(Index index) const {
  const std::span letters = parts_->contents.texts[index].of(parts_->contents.letters);
  return {letters.data(), letters.size()};
}

}  // namespace liminal
