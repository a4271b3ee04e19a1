#include "draw/workers.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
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

unsigned count_for(int wanted) {
  if (!kHasThreads) return 1;
  return wanted > 0 ? static_cast<unsigned>(wanted) : std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace

Workers::Workers(int wanted) : shares_(count_for(wanted)), unfinished_(count() - 1) {
  for (int worker = 1; worker < count(); ++worker) threads_.emplace_back([this, worker] { serve(worker); });
  await_finish();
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
  unfinished_ = jobs;
  for (int worker = 0; Share& share : shares_) {
    share.untaken = {(jobs * worker + count() - 1) / count(), (jobs * (worker + 1) + count() - 1) / count()};
    ++worker;
  }
  ++round_;
  round_.notify_all();
  take_jobs(0);
  await_finish();
}

void Workers::await_finish() const {
  for (int left = unfinished_; left > 0; left = unfinished_) await_change(unfinished_, left);
}

void Workers::finish_one() {
  if (--unfinished_ == 0) unfinished_.notify_all();
}

void Workers::serve(int worker) {
  finish_one();  // starting up, so that the first frame does not pay for it
  for (unsigned seen = 0;;) {
    await_change(round_, seen);
    seen = round_;
    if (stopping_) return;
    take_jobs(worker);
  }
}

// A worker reads the job's description only while it holds a job, so one that wakes late does no harm.
void Workers::take_jobs(int worker) {
  for (int i = 0; i < count(); ++i) {
    std::atomic<Untaken>& untaken = shares_[static_cast<std::size_t>((worker + i) % count())].untaken;
    for (Untaken seen = untaken; seen.first < seen.end; seen = untaken) {
      const Untaken rest = i == 0 ? Untaken{seen.first + 1, seen.end} : Untaken{seen.first, seen.end - 1};
      if (!untaken.compare_exchange_weak(seen, rest)) continue;
      call_(context_, i == 0 ? seen.first : rest.end, worker);
      finish_one();
    }
  }
}

}  // namespace liminal
