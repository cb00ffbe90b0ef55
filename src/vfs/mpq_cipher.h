// The hash of names and the stream cipher that MPQ archives use.
#pragma once

#include "core/bytes.h"

namespace orogen::mpq {

enum class Hash : uint8_t { slot, first_check, second_check, key };

// Ignores ASCII case, but tells the two slashes apart.
uint32_t hash(std::string_view name, Hash purpose);

// Both work on whole 32-bit words, and leave the last one to three bytes as they are.
void decipher(std::span<uint8_t> bytes, uint32_t key);
void encipher(std::span<uint8_t> bytes, uint32_t key);

// The keys, seldom more than two, under which a stream that starts with `plain` starts with `ciphered`.
std::vector<uint32_t> keys_for(uint32_t plain, uint32_t ciphered);

}  // namespace orogen::mpq
