#include "platform/process.h"

#include <dlfcn.h>
#include <malloc.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <tuple>

namespace orogen::platform {

int64_t process_id() { return getpid(); }

int usable_cores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                             : static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
}

bool process_is_gone(int64_t id) { return id > 0 && kill(static_cast<pid_t>(id), 0) != 0 && errno == ESRCH; }

std::filesystem::path executable_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool has_library(const char* name) { return dlopen(name, RTLD_LAZY | RTLD_LOCAL) != nullptr; }

std::error_code become_program(const std::filesystem::path& program, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);
  execv(program.c_str(), pointers.data());
  return {errno, std::generic_category()};
}

bool can_fill_in_another_process() { return true; }

bool fill_in_another_process(std::span<uint8_t> out, const std::function<bool(uint8_t*)>& fill) {
  constexpr unsigned patience = 2;  // Seconds.
  void* const pages = mmap(nullptr, out.size() + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  auto* const shared = static_cast<uint8_t*>(pages);  // The verdict, then the bytes.
  const pid_t child = fork();
  if (child == 0) {
    close(STDERR_FILENO);
    for (const int number : {SIGSEGV, SIGBUS, SIGABRT, SIGALRM})
      std::ignore = std::signal(number, [](int) { _exit(1); });
    alarm(patience);
    shared[0] = fill(shared + 1) ? 1 : 0;
    _exit(0);
  }
  while (child > 0 && waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
  const bool filled = shared[0] == 1;
  std::copy_n(shared + 1, out.size(), out.begin());
  munmap(pages, out.size() + 1);
  return filled;
}

void survive_file_size_limit() { std::ignore = std::signal(SIGXFSZ, SIG_IGN); }

void prefer_large_pages() {
#ifdef __GLIBC__
  constexpr int reserve = 512 << 20;  // Address space, which costs nothing until it is touched.
  mallopt(M_ARENA_MAX, 1);
  mallopt(M_MMAP_THRESHOLD, 32 << 20);  // The most that glibc allows.
  mallopt(M_TRIM_THRESHOLD, 2 * reserve);
  mallopt(M_TOP_PAD, reserve);
  char* start = static_cast<char*>(sbrk(0));
  void* volatile growth = std::malloc(size_t{16} << 20);  // More than the heap has, so that it grows by the reserve.
  std::free(growth);
  mallopt(M_TOP_PAD, 16 << 20);
  start -= reinterpret_cast<uintptr_t>(start) % sysconf(_SC_PAGESIZE);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
#endif
}

}  // namespace orogen::platform
