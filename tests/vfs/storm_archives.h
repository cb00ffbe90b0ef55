// MPQs with every way of storing a member, written by StormLib.
#pragma once

#include "core/files.h"
#include "vfs/storm.h"

namespace orogen::test {

struct StoredAs {
  std::string name;
  DWORD flags = 0;
  DWORD method = MPQ_COMPRESSION_ZLIB;
};

inline std::vector<StoredAs> ways_of_storing() {
  constexpr DWORD packed = MPQ_FILE_COMPRESS;
  constexpr DWORD secret = MPQ_FILE_ENCRYPTED;
  return {{"stored"},
          {"zlib", packed},
          {"imploded", MPQ_FILE_IMPLODE},
          {"pkware", packed, MPQ_COMPRESSION_PKWARE},
          {"bzip2", packed, MPQ_COMPRESSION_BZIP2},
          {"huffman", packed, MPQ_COMPRESSION_HUFFMANN},
          {"whole", packed | secret | MPQ_FILE_SINGLE_UNIT},
          {"a\\secret", secret},
          {"a\\placed", packed | secret | MPQ_FILE_FIX_KEY},
          {"a/b\\summed", packed | secret | MPQ_FILE_SECTOR_CRC}};
}

// Three sectors, the last of an odd size.
inline Bytes sample_member() {
  Bytes bytes(1101);
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<uint8_t>(i / 100);
  return bytes;
}

// `version` counts from 0.
inline Bytes storm_archive(const Path& scratch, DWORD version, const std::vector<StoredAs>& members, bool listed = true,
                           DWORD sector_size = 512) {
  SFILE_CREATE_MPQ options{};
  options.cbSize = sizeof options;
  options.dwMpqVersion = version;
  options.dwFileFlags1 = listed ? MPQ_FILE_DEFAULT_INTERNAL : 0;
  options.dwSectorSize = sector_size;
  options.dwMaxFileCount = static_cast<DWORD>(members.size() + 4);
  std::filesystem::remove(scratch);
  HANDLE archive = nullptr;
  bool written = SFileCreateArchive2(scratch.c_str(), &options, &archive);
  const Bytes bytes = sample_member();
  const auto size = static_cast<DWORD>(bytes.size());
  for (const StoredAs& member : members) {
    HANDLE file = nullptr;
    written = written && SFileCreateFile(archive, member.name.c_str(), 0, size, 0, member.flags, &file) &&
              SFileWriteFile(file, bytes.data(), size, member.method) && SFileFinishFile(file);
  }
  if (!SFileCloseArchive(archive) || !written) fail(ErrorCode::io, "{}: error {}", scratch.string(), GetLastError());
  return read_file(scratch);
}

}  // namespace orogen::test
