#include "core/scratch_file.h"

#include "core/system.h"
#include "platform/process.h"

namespace orogen {

ScratchFile::Piece ScratchFile::append(ByteView bytes) {
  constexpr std::string_view action = "write the work of a large edit there";
  if (const std::scoped_lock lock(mutex_); !file_) {
    static std::atomic<unsigned> counter = 0;
    folder_ = doing_to("the folder for temporary files", action, [] { return fs::temp_directory_path(); });
    const Path name = folder_ / fmt::format("orogen-{}-{}", platform::process_id(), counter++);
    file_ = doing_to(folder_, action, [&] { return platform::File::create_hidden(name); });
    std::error_code had_no_name;
    fs::remove(name, had_no_name);
  }
  const Piece piece{size_.fetch_add(bytes.size()), bytes.size()};
  doing_to(folder_, action, [&] { file_->write_at(piece.offset, bytes); });
  return piece;
}

Bytes ScratchFile::read(Piece piece) const {
  Bytes bytes(piece.size);
  doing_to(folder_, "read back the work of a large edit", [&] {
    if (file_->read_at(piece.offset, bytes) < bytes.size())
      throw std::system_error(std::make_error_code(std::errc::io_error));
  });
  return bytes;
}

}  // namespace orogen
