// What the standard library cannot do with processes.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <system_error>
#include <vector>

namespace orogen::platform {

int64_t process_id();
// How many threads of this process can run at once.
int usable_cores();
// True only if it is certain that no process has this id.
bool process_is_gone(int64_t id);
std::filesystem::path executable_path();
bool is_terminal(std::FILE* stream);
// Whether the system can load this shared library.
bool has_library(const char* name);

// Another program takes this one's place. It returns only if that fails.
std::error_code become_program(const std::filesystem::path& program, std::vector<std::string> arguments);

bool can_fill_in_another_process();
// For code that may crash or hang on damaged input. False if `fill` does so, or returns false.
bool fill_in_another_process(std::span<uint8_t> out, const std::function<bool(uint8_t*)>& fill);

// ---- Choices for a program to make, and not for the library

// A file that passes the process's size limit is then an error like a full disk, and no signal.
void survive_file_size_limit();
// For a short run that fills hundreds of MiB once: faulting them in 4 KiB at a time is a fifth of a first picture.
// Freed memory is then reused rather than given back. Call it before starting any thread.
void prefer_large_pages();

}  // namespace orogen::platform
