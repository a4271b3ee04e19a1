#pragma once

#include <deque>
#include <functional>

#include "draw/workers.hpp"
#include "liminal/level.hpp"

namespace liminal::compiler {

/// The steps of one stage that are still to be taken.
struct Agenda {
  explicit Agenda(const CompileOptions& given) : options(given), workers(given.surfaces ? given.threads : 1) {}

  /// Adds steps that call `job(number, worker)` for each number below `count`. A sliced step has `few` of them.
  void share_out(std::size_t count, std::size_t few, const std::function<void(std::size_t, std::size_t)>& job) {
    constexpr std::size_t kMany = 2048;
    for (std::size_t first = 0, batch = options.sliced ? few : kMany; first < count; first += batch) {
      steps.emplace_back([=, this] {
        workers.run(static_cast<int>(std::min(batch, count - first)), [&](int number, int worker) {
          job(first + static_cast<std::size_t>(number), static_cast<std::size_t>(worker));
        });
      });
    }
  }

  CompileOptions options;
  Workers workers;
  std::deque<std::function<void()>> steps;
};

}  // namespace liminal::compiler
