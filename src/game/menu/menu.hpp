#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "game/controls/input.hpp"
#include "liminal/image.hpp"

namespace liminal {

struct MenuItem {
  std::string label;
  std::function<void()> choose;
  std::string value;
  std::function<void(int)> adjust;  ///< by a step either way
};

struct Page {
  std::string heading;
  std::vector<MenuItem> items;
  std::string note;
  bool is_title = false;
  /// If given, it gets the name of each button that is pressed, and returns whether that has been dealt with.
  std::function<bool(const std::string&)> listen;
};

/// A stack of pages, for keys, mouse or gamepad. A page is made afresh whenever it is needed, so it is never stale.
class Menu {
 public:
  using Maker = std::function<Page()>;

  void open(Maker page) { stack_.push_back({std::move(page)}); }
  void back() { stack_.pop_back(); }
  void close() { stack_.clear(); }
  [[nodiscard]] std::size_t depth() const { return stack_.size(); }

  void advance(const Input& input);
  void draw(const Canvas& canvas);

  /// The page on top, and the item that is picked out on it.
  [[nodiscard]] Page page() const { return stack_.back().make(); }
  [[nodiscard]] std::size_t picked() const { return stack_.back().picked; }

 private:
  struct Opened {
    Maker make;
    std::size_t picked = 0;
    std::optional<Vec2> pointer;  // only a move since the page opened picks anything
  };

  std::vector<Opened> stack_;
  Vec2 canvas_size_{1280, 720};
  float wheel_ = 0;
};

}  // namespace liminal
