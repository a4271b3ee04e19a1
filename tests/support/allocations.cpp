#include <atomic>
#include <cstdlib>
#include <new>

#include "support/fixture.hpp"

namespace {
std::atomic<std::size_t> allocations{0};
}

std::size_t liminal::test::allocation_count() { return allocations; }

// AddressSanitizer has its own operator new, and offers a hook instead.
#ifdef __SANITIZE_ADDRESS__
extern "C" void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) { ++allocations; }
#else
void* operator new(std::size_t size) {
  ++allocations;
  void* memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
#endif
