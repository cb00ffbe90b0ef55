// The machine's long operations, which work on a block in memory. machine_simd.cpp includes this file once for each
// instruction set, inside that set's namespace.
// NOLINTBEGIN(misc-definitions-in-headers)

#undef SLEEF_NAME
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL
#define SLEEF_NAME(name, ulp) Sleef_cinz_##name##d8_##ulp##avx512fnofma
#elif HWY_TARGET == HWY_AVX2
#define SLEEF_NAME(name, ulp) Sleef_cinz_##name##d4_##ulp##avx
#elif HWY_TARGET == HWY_SSE4
#define SLEEF_NAME(name, ulp) Sleef_cinz_##name##d2_##ulp##sse4
#endif

#undef SLEEF_UNARY
#undef SLEEF_BINARY
#ifdef SLEEF_NAME
// sleef.h declares only the instruction sets that the whole file is compiled for, and for Clang with other types.
using Raw = decltype(V().raw);
#define SLEEF_UNARY(name, ulp)                                               \
  extern "C" Raw SLEEF_NAME(name, ulp)(Raw);                                 \
  void block_##name(double* a, size_t count) {                               \
    for (size_t i = 0; i < count; i += hn::Lanes(d))                         \
      hn::Store(V{SLEEF_NAME(name, ulp)(hn::Load(d, a + i).raw)}, d, a + i); \
  }
#define SLEEF_BINARY(name, ulp)                                                                            \
  extern "C" Raw SLEEF_NAME(name, ulp)(Raw, Raw);                                                          \
  void block_##name(const double* a, const double* b, double* result, size_t count) {                      \
    for (size_t i = 0; i < count; i += hn::Lanes(d)) {                                                     \
      hn::StoreU(V{SLEEF_NAME(name, ulp)(hn::Load(d, a + i).raw, hn::Load(d, b + i).raw)}, d, result + i); \
    }                                                                                                      \
  }
#else
#define SLEEF_UNARY(name, ulp)                                                          \
  extern "C" double Sleef_cinz_##name##d1_##ulp##purec(double);                         \
  void block_##name(double* a, size_t count) {                                          \
    for (size_t i = 0; i < count; ++i) a[i] = Sleef_cinz_##name##d1_##ulp##purec(a[i]); \
  }
#define SLEEF_BINARY(name, ulp)                                                                    \
  extern "C" double Sleef_cinz_##name##d1_##ulp##purec(double, double);                            \
  void block_##name(const double* a, const double* b, double* result, size_t count) {              \
    for (size_t i = 0; i < count; ++i) result[i] = Sleef_cinz_##name##d1_##ulp##purec(a[i], b[i]); \
  }
#endif

SLEEF_UNARY(log, u10)
SLEEF_UNARY(exp, u10)
SLEEF_UNARY(cos, u35)
SLEEF_UNARY(sin, u35)
SLEEF_UNARY(tan, u10)
SLEEF_UNARY(acos, u10)
SLEEF_UNARY(asin, u10)
SLEEF_UNARY(atan, u35)
SLEEF_BINARY(atan2, u35)
SLEEF_BINARY(pow, u10)

#if HWY_TARGET == HWY_SCALAR
// Highway's own versions for this target mishandle the sign of zero.
HWY_INLINE V round_down(V a) { return hn::Set(d, std::floor(hn::GetLane(a))); }
HWY_INLINE V round_to_zero(V a) { return hn::Set(d, std::trunc(hn::GetLane(a))); }
#elif HWY_TARGET == HWY_EMU128
// So do these.
HWY_INLINE V round_down(V a) { return hn::CopySign(hn::Floor(a), a); }
HWY_INLINE V round_to_zero(V a) { return hn::CopySign(hn::Trunc(a), a); }
#else
HWY_INLINE V round_down(V a) { return hn::Floor(a); }
HWY_INLINE V round_to_zero(V a) { return hn::Trunc(a); }
#endif

using Hashes = hn::Rebind<uint32_t, Floats>;

HWY_INLINE hn::Vec<Hashes> whole_to_hash(V whole) {
  return hn::BitCast(Hashes(), hn::DemoteTo(hn::Rebind<int32_t, Floats>(), whole));
}

// A lattice cell and the next, each wrapped into the period and times `factor`.
HWY_INLINE void lattice_hashes(V cell, uint32_t factor, hn::Vec<Hashes>& own, hn::Vec<Hashes>& next) {
  const V turns = round_down(hn::Mul(cell, hn::Set(d, 1 / simplex::period)));
  const auto wrapped = whole_to_hash(hn::Sub(cell, hn::Mul(turns, hn::Set(d, simplex::period))));
  const auto last_cell = hn::Set(Hashes(), static_cast<uint32_t>(simplex::period) - 1);
  own = hn::Mul(wrapped, hn::Set(Hashes(), factor));
  next = hn::IfThenZeroElse(hn::Eq(wrapped, last_cell), hn::Add(own, hn::Set(Hashes(), factor)));
}

HWY_INLINE V simplex_corner(hn::Vec<Hashes> h, V dx, V dy) {
  using namespace simplex;
  h = hn::Mul(hn::Xor(h, hn::ShiftRight<16>(h)), hn::Set(Hashes(), mix_first));
  h = hn::Mul(hn::Xor(h, hn::ShiftRight<15>(h)), hn::Set(Hashes(), mix_second));
  const auto choice = hn::PromoteTo(Unsigneds(), h);
  const auto wide = hn::RebindMask(d, hn::TestBit(choice, hn::Set(Unsigneds(), 1U << 28)));
  const auto swapped = hn::RebindMask(d, hn::TestBit(choice, hn::Set(Unsigneds(), 1U << 29)));
  const V major = hn::IfThenElse(wide, hn::Set(d, cos_wide), hn::Set(d, cos_narrow));
  const V minor = hn::IfThenElse(wide, hn::Set(d, sin_wide), hn::Set(d, sin_narrow));
  const V gx = hn::CopySignToAbs(hn::IfThenElse(swapped, minor, major), hn::BitCast(d, hn::ShiftLeft<33>(choice)));
  const V gy = hn::CopySignToAbs(hn::IfThenElse(swapped, major, minor), hn::BitCast(d, hn::ShiftLeft<32>(choice)));
  const V falloff = hn::Max(hn::Sub(hn::Sub(hn::Set(d, 0.5), hn::Mul(dx, dx)), hn::Mul(dy, dy)), hn::Zero(d));
  const V square = hn::Mul(falloff, falloff);
  return hn::Mul(hn::Mul(square, square), hn::Add(hn::Mul(gx, dx), hn::Mul(gy, dy)));
}

void block_noise(double* a, const double* b, size_t count, uint32_t seed) {
  using namespace simplex;
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V x = hn::Load(d, a + i);
    const V y = hn::Load(d, b + i);
    const V slant = hn::Mul(hn::Add(x, y), hn::Set(d, skew));
    V u = hn::Add(hn::Add(x, slant), hn::Set(d, shift_x));
    V v = hn::Add(hn::Add(y, slant), hn::Set(d, shift_y));
    const auto in_reach = hn::Lt(hn::Add(hn::Abs(u), hn::Abs(v)), hn::Set(d, 0x1p52));
    u = hn::IfThenElseZero(in_reach, u);
    v = hn::IfThenElseZero(in_reach, v);
    hn::Vec<Hashes> column, next_column, row, next_row;
    lattice_hashes(round_down(u), hash_x, column, next_column);
    lattice_hashes(round_down(v), hash_y, row, next_row);
    row = hn::Add(row, hn::Set(Hashes(), seed));
    next_row = hn::Add(next_row, hn::Set(Hashes(), seed));
    const V fu = hn::Sub(u, round_down(u));
    const V fv = hn::Sub(v, round_down(v));
    const V back = hn::Mul(hn::Add(fu, fv), hn::Set(d, unskew));
    const V dx = hn::Sub(fu, back);
    const V dy = hn::Sub(fv, back);
    const auto east = hn::Gt(fu, fv);
    const V stay = hn::Set(d, unskew);
    const V move = hn::Set(d, unskew - 1);
    const V far = hn::Set(d, 2 * unskew - 1);
    const auto goes_east = hn::Ne(whole_to_hash(hn::IfThenElseZero(east, hn::Set(d, 1))), hn::Zero(Hashes()));
    const auto middle_hash = hn::IfThenElse(goes_east, hn::Add(next_column, row), hn::Add(column, next_row));
    const V middle = simplex_corner(middle_hash, hn::Add(dx, hn::IfThenElse(east, move, stay)),
                                    hn::Add(dy, hn::IfThenElse(east, stay, move)));
    const V last = simplex_corner(hn::Add(next_column, next_row), hn::Add(dx, far), hn::Add(dy, far));
    const V sum = hn::Add(hn::Add(simplex_corner(hn::Add(column, row), dx, dy), middle), last);
    hn::Store(hn::IfThenElseZero(in_reach, hn::Mul(sum, hn::Set(d, gain))), d, a + i);
  }
}

void block_power(double* a, const double* b, size_t count) {
  std::array<double, block_size> general;
  block_pow(a, b, general.data(), count);
  for (size_t i = 0; i < count; ++i) a[i] = is_small_exponent(b[i]) ? small_power(a[i], b[i]) : general[i];
}

void block_hypot(double* a, const double* b, size_t count) {
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V x = hn::Load(d, a + i);
    const V y = hn::Load(d, b + i);
    const V square = hn::Add(hn::Mul(x, x), hn::Mul(y, y));
    if (hn::AllTrue(d, hn::And(hn::Gt(square, hn::Set(d, least_safe_square)),
                               hn::Lt(square, hn::Set(d, greatest_safe_square))))) {
      hn::Store(hn::Sqrt(square), d, a + i);
    } else {
      for (size_t k = i; k < i + hn::Lanes(d); ++k) a[k] = careful_hypot(a[k], b[k]);
    }
  }
}

template <int64_t (*Operation)(int64_t, int64_t)>
void block_integers(double* a, const double* b, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    a[i] = std::bit_cast<double>(Operation(std::bit_cast<int64_t>(a[i]), std::bit_cast<int64_t>(b[i])));
  }
}

// Replaces each a[i] with the result for a[i] and b[i].
HWY_NOINLINE void call(const Instruction& step, double* a, const double* b, size_t count) {
  switch (step.code) {
    case Code::power: return block_power(a, b, count);
    case Code::hypot: return block_hypot(a, b, count);
    case Code::atan2xy: return block_atan2(b, a, a, count);
    case Code::noise: return block_noise(a, b, count, step.immediate);
    case Code::integer_multiply: return block_integers<wrapping_multiply>(a, b, count);
    case Code::integer_divide: return block_integers<integer_quotient>(a, b, count);
    case Code::integer_remainder: return block_integers<integer_remainder>(a, b, count);
    case Code::integer_power: return block_integers<integer_power>(a, b, count);
    case Code::shift_left: return block_integers<shifted_left>(a, b, count);
    case Code::shift_right: return block_integers<shifted_right>(a, b, count);
    case Code::shift_right_signed: return block_integers<shifted_right_signed>(a, b, count);
    case Code::ln: return block_log(a, count);
    case Code::exp: return block_exp(a, count);
    case Code::cos: return block_cos(a, count);
    case Code::sin: return block_sin(a, count);
    case Code::tan: return block_tan(a, count);
    case Code::acos: return block_acos(a, count);
    case Code::asin: return block_asin(a, count);
    case Code::atan: return block_atan(a, count);
    case Code::fmod:
      for (size_t i = 0; i < count; ++i) a[i] = std::fmod(a[i], b[i]);
      return;
    case Code::saturate_to_integer:
      for (size_t i = 0; i < count; ++i) a[i] = std::bit_cast<double>(saturating_integer(a[i]));
      return;
    default:
      for (size_t i = 0; i < count; ++i) a[i] = static_cast<double>(std::bit_cast<int64_t>(a[i]));
  }
}

// NOLINTEND(misc-definitions-in-headers)
