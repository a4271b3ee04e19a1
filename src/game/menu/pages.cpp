#include "game/menu/pages.hpp"

#include <format>
#include <memory>

namespace liminal {
namespace {

Page rebinding_page(Menu& menu, Bindings& bindings, const Binding& binding) {
  const auto take = [&](const std::string& button) {
    if (button != "Mouse 1") bindings.bind(binding.action, button);
    menu.back();
    return true;
  };
  return {std::string(binding.label), {{"Press a key or a button"}}, "Esc leaves it as it is.", false, take};
}

Page keys_page(Menu& menu, Bindings& bindings) {
  Page page{"Keys", {}, "Keys are named by their place on a US keyboard. The sticks walk and look."};
  for (const Binding& binding : bindings.all()) {
    page.items.push_back({std::string(binding.label),
                          [&] { menu.open([&] { return rebinding_page(menu, bindings, binding); }); },
                          binding.key + (binding.pad.empty() ? "" : ",  ") + binding.pad});
  }
  page.items.push_back({"Use the usual keys", [&] { bindings = {}; }});
  page.items.push_back(back_item(menu));
  return page;
}

}  // namespace

MenuItem back_item(Menu& menu) {
  return {"Back", [&] { menu.back(); }};
}

Page settings_page(Menu& menu, Settings& settings) {
  Page page{"Settings"};
  for (const Dial& dial : dials()) {
    const float now = dial.get(settings);
    const std::string_view state = now != 0 ? "On" : "Off";
    page.items.push_back({std::string(dial.label),
                          {},
                          dial.is_switch() ? std::string(state) : std::format("{:g}{}", now, dial.unit),
                          [&, now](int by) {
                            dial.set(settings, dial.is_switch() ? 1 - now : now + static_cast<float>(by) * dial.step);
                          }});
  }
  page.items.push_back({"Keys", [&] { menu.open([&] { return keys_page(menu, settings.bindings); }); }});
  page.items.push_back(back_item(menu));
  return page;
}

Menu::Maker seed_page(Menu& menu, std::uint32_t suggested, std::function<void(std::uint32_t)> begin) {
  struct Entry {
    std::uint32_t seed;
    bool is_typed = false;
  };
  return [&menu, begin = std::move(begin), entry = std::make_shared<Entry>(suggested)] {
    const auto type = [entry](const std::string& button) {
      const bool is_digit = std::isdigit(static_cast<unsigned char>(button.back())) != 0 &&
                            (button.size() == 1 || button.starts_with("Keypad"));
      if (!is_digit && button != "Backspace") return false;
      const std::uint64_t longer =
          (entry->is_typed ? std::uint64_t{entry->seed} * 10 : 0) + static_cast<std::uint64_t>(button.back() - '0');
      if (!is_digit || longer <= UINT32_MAX)
        *entry = {is_digit ? static_cast<std::uint32_t>(longer) : entry->seed / 10, true};
      return true;
    };
    const auto step = [entry](int by) { entry->seed += static_cast<std::uint32_t>(by); };
    return Page{"Endless",
                {{"Walk in", [=] { begin(entry->seed); }, std::to_string(entry->seed), step}, back_item(menu)},
                "Rooms without end. Type a number: the same one always gives the same rooms.",
                false,
                type};
  };
}

}  // namespace liminal
