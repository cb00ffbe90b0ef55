// Failure throws Error. Anything survivable becomes a warning in a Report instead.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace orogen {

enum class ErrorCode {
  bad_argument,   // An option or command that makes no sense.
  bad_formula,    // The message shows the formula with a caret.
  bad_file,       // Cut, damaged or foreign.
  not_found,      // A file, map, member or name that is not there.
  unsupported,    // Sound input, but the operation does not apply to it.
  protected_map,  // An archive made so that it cannot be rewritten.
  limit,          // Past one of the documented limits.
  io,             // The operating system refused.
  graphics,       // No usable OpenGL or display.
  cancelled,
};

// The code's name as JSON gives it, such as "bad_file".
std::string_view to_string(ErrorCode code);

// what() names the file, the place and the cause.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  [[nodiscard]] ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

}  // namespace orogen
