#include "draw/workers.hpp"

#include <hwy/cache_control.h>

#include <chrono>

namespace liminal {
namespace {

// Waking a sleeping thread takes a good part of a frame, so a short wait is spent spinning.
template <class T>
void await_change(const std::atomic<T>& value, T old) {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
  while (value == old && std::chrono::steady_clock::now() < give_up) hwy::Pause();
  value.wait(old);
}

}  // namespace

Workers::Workers(int count) {
  if (count == 0) count = static_cast<int>(std::thread::hardware_concurrency());
  for (int worker = 1; worker < count; ++worker) threads_.emplace_back([this, worker] { serve(worker); });
}

Workers::~Workers() {
  stopping_ = true;
  ++round_;
  round_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void Workers::run(int jobs, const void* context, Call call) {
  context_ = context;
  call_ = call;
  jobs_ = jobs;
  unfinished_ = jobs;
  untaken_ = jobs;
  ++round_;
  round_.notify_all();
  take_jobs(0);
  for (int left = unfinished_; left > 0; left = unfinished_) await_change(unfinished_, left);
}

void Workers::serve(int worker) {
  for (unsigned seen = 0;;) {
    await_change(round_, seen);
    seen = round_;
    if (stopping_) return;
    take_jobs(worker);
  }
}

// A worker reads the job's description only while it holds a job, so one that wakes late does no harm.
void Workers::take_jobs(int worker) {
  for (int left = untaken_--; left > 0; left = untaken_--) {
    call_(context_, jobs_ - left, worker);
    if (--unfinished_ == 0) unfinished_.notify_all();
  }
}

}  // namespace liminal
