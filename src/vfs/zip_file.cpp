#include "vfs/zip_file.h"

#include <libdeflate.h>

#include "vfs/zip_source.h"

namespace orogen {
namespace {

constexpr uint64_t max_deflate_ratio = 1032;

class ZipError {
 public:
  ZipError() { zip_error_init(&error_); }
  ZipError(const ZipError&) = delete;
  ZipError& operator=(const ZipError&) = delete;
  ~ZipError() { zip_error_fini(&error_); }
  zip_error_t* get() { return &error_; }

 private:
  zip_error_t error_{};
};

zip* open_zip_source(zip_source_t* source, ZipError& error, const std::string& name) {
  zip* handle = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, error.get()) : nullptr;
  if (handle != nullptr) return handle;
  zip_source_free(source);
  const int code = zip_error_code_zip(error.get());
  if (code == ZIP_ER_NOZIP)
    fail(ErrorCode::bad_file, "{}: no zip directory at the end; the file is cut short or foreign", name);
  fail(code == ZIP_ER_READ ? ErrorCode::io : ErrorCode::bad_file, "{}: cannot read the zip directory: {}", name,
       zip_error_strerror(error.get()));
}

}  // namespace

void ZipFile::Discard::operator()(zip* handle) const { zip_discard(handle); }

ZipFile::ZipFile(ByteSource source) : source_(std::move(source)), name_(source_.name()) {
  if (source_.size() == 0) fail(ErrorCode::bad_file, "{}: the file is empty", name_);
  ZipError error;
  handle_.reset(open_zip_source(zip_source_over(source_, error.get()), error, name_));
  read_directory();
}

void ZipFile::read_directory() {
  constexpr uint32_t kind_bits = 0170000;  // Of a Unix mode.
  constexpr uint32_t link_kind = 0120000;
  members_.resize(zip_get_num_entries(handle_.get(), 0));
  for (size_t i = 0; i < members_.size(); ++i) {
    zip_stat_t status;
    if (zip_stat_index(handle_.get(), i, ZIP_FL_ENC_RAW, &status) != 0) {
      fail(ErrorCode::bad_file, "{}: entry {}: {}", name_, i, zip_strerror(handle_.get()));
    }
    members_[i] = {status.name, status.size,        status.comp_size,
                   status.crc,  status.comp_method, status.encryption_method != ZIP_EM_NONE};
    uint8_t system = 0;
    uint32_t attributes = 0;
    zip_file_get_external_attributes(handle_.get(), i, 0, &system, &attributes);
    members_[i].is_link = system == ZIP_OPSYS_UNIX && (attributes >> 16 & kind_bits) == link_kind;
  }
}

void ZipFile::check_readable(const ZipMember& member) const {
  if (member.size > max_member_size) {
    fail(ErrorCode::limit, "{}/{}: {} bytes is past the limit of 1 GiB for an archive member", name_, member.name,
         member.size);
  }
  if (member.encrypted) fail(ErrorCode::unsupported, "{}/{}: the member is encrypted", name_, member.name);
  const bool possible = member.method == zip_stored
                            ? member.size == member.packed_size
                            : member.method != zip_deflated || member.size / max_deflate_ratio <= member.packed_size;
  if (member.packed_size > source_.size() || !possible) {
    fail(ErrorCode::bad_file, "{}/{}: {} bytes are declared to be packed in {}, in a file of {}", name_, member.name,
         member.size, member.packed_size, source_.size());
  }
}

Bytes ZipFile::read_stream(size_t index, uint64_t size, uint32_t flags) const {
  Bytes bytes(size);
  if (bytes.empty()) return bytes;
  const std::lock_guard lock(mutex_);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen_index(handle_.get(), index, flags),
                                                               zip_fclose);
  if (!file) fail(ErrorCode::bad_file, "{}/{}: {}", name_, members_[index].name, zip_strerror(handle_.get()));
  if (zip_fread(file.get(), bytes.data(), size) != static_cast<zip_int64_t>(size)) {
    fail(ErrorCode::bad_file, "{}/{}: the member is cut short or damaged", name_, members_[index].name);
  }
  return bytes;
}

Bytes ZipFile::read_packed(size_t index) const {
  check_readable(members_[index]);
  return read_stream(index, members_[index].packed_size, ZIP_FL_COMPRESSED);
}

Bytes ZipFile::read(size_t index) const {
  const ZipMember& member = members_[index];
  check_readable(member);
  if (member.size == 0) return {};
  Bytes bytes;
  bool whole = true;
  if (member.method == zip_deflated) {
    // libdeflate is three times as fast as the zlib inside libzip, and runs outside the lock.
    const Bytes packed = read_packed(index);
    bytes.resize(member.size);
    libdeflate_decompressor* inflater = libdeflate_alloc_decompressor();
    if (inflater == nullptr) throw std::bad_alloc();
    whole = libdeflate_deflate_decompress(inflater, packed.data(), packed.size(), bytes.data(), bytes.size(),
                                          nullptr) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
  } else {
    bytes = read_stream(index, member.size, 0);
  }
  if (!whole || libdeflate_crc32(0, bytes.data(), bytes.size()) != member.crc) {
    fail(ErrorCode::bad_file, "{}/{}: the member is damaged ({})", name_, member.name,
         whole ? "wrong checksum" : "it does not inflate");
  }
  return bytes;
}

}  // namespace orogen
