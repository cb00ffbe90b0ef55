// Simplex noise over a block. calls_simd.h includes this file once for each instruction set, inside that set's
// namespace. NOLINTBEGIN(misc-definitions-in-headers)

#if HWY_TARGET == HWY_SCALAR

void block_noise(double* a, const double* b, size_t count, uint32_t seed) {
  for (size_t i = 0; i < count; ++i) a[i] = simplex::simplex_noise(a[i], b[i], seed);
}

#else

// A hash takes the low half of a 64-bit lane, or the high half, so it never has to change lanes to meet its double.
using Halves = hn::Repartition<uint32_t, Floats>;
using Hashes = hn::Vec<Halves>;

HWY_INLINE Hashes each_half(uint32_t value) { return hn::Set(Halves(), value); }

// For a whole number below 2^52: in the low half its cell, and in the high half the next. Each is wrapped into the
// period, and then multiplied by `factor`.
HWY_INLINE Hashes lattice_hashes(V whole, uint32_t factor) {
  // This sum lies between 2^52 and 2^53, where a double's low bits are those of the integer.
  const V shifted = hn::Add(whole, hn::IfThenElse(hn::Lt(whole, hn::Zero(d)), hn::Set(d, 0x1p53), hn::Set(d, 0x1p52)));
  const Hashes cells = hn::Add(hn::DupEven(hn::BitCast(Halves(), shifted)),
                               hn::BitCast(Halves(), hn::Set(Unsigneds(), uint64_t{1} << 32)));
  return hn::Mul(hn::And(cells, each_half(static_cast<uint32_t>(simplex::period) - 1)), each_half(factor));
}

HWY_INLINE Hashes mixed_bits(Hashes h) {
  h = hn::Mul(hn::Xor(h, hn::ShiftRight<16>(h)), each_half(simplex::mix_first));
  return hn::Mul(hn::Xor(h, hn::ShiftRight<15>(h)), each_half(simplex::mix_second));
}

// The top four bits of `choice` pick the gradient.
HWY_INLINE V simplex_corner(hn::Vec<Unsigneds> choice, V dx, V dy) {
  using namespace simplex;
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL
  const __m512d across =
      _mm512_setr_pd(cos_narrow, cos_wide, sin_narrow, sin_wide, -cos_narrow, -cos_wide, -sin_narrow, -sin_wide);
  const __m512d up =
      _mm512_setr_pd(sin_narrow, sin_wide, cos_narrow, cos_wide, sin_narrow, sin_wide, cos_narrow, cos_wide);
  const __m512i place = hn::ShiftRight<60>(choice).raw;
  const V gx{_mm512_permutex2var_pd(across, place, across)};
  const V gy{_mm512_permutex2var_pd(up, place, hn::Neg(V{up}).raw)};
#else
  const auto wide = hn::RebindMask(d, hn::TestBit(choice, hn::Set(Unsigneds(), uint64_t{1} << 60)));
  const auto swapped = hn::RebindMask(d, hn::TestBit(choice, hn::Set(Unsigneds(), uint64_t{1} << 61)));
  const V major = hn::IfThenElse(wide, hn::Set(d, cos_wide), hn::Set(d, cos_narrow));
  const V minor = hn::IfThenElse(wide, hn::Set(d, sin_wide), hn::Set(d, sin_narrow));
  const V gx = hn::CopySignToAbs(hn::IfThenElse(swapped, minor, major), hn::BitCast(d, hn::ShiftLeft<1>(choice)));
  const V gy = hn::CopySignToAbs(hn::IfThenElse(swapped, major, minor), hn::BitCast(d, choice));
#endif
  const V falloff = hn::Max(hn::Sub(hn::Sub(hn::Set(d, 0.5), hn::Mul(dx, dx)), hn::Mul(dy, dy)), hn::Zero(d));
  const V square = hn::Mul(falloff, falloff);
  return hn::Mul(hn::Mul(square, square), hn::Add(hn::Mul(gx, dx), hn::Mul(gy, dy)));
}

// In three short loops. One long one is a single chain of some 150 cycles, which the processor cannot overlap.
void block_noise(double* a, const double* b, size_t count, uint32_t seed) {
  using namespace simplex;
  alignas(64) std::array<double, block_size> us, vs, outer_corners, inner_corners;
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V x = hn::Load(d, a + i);
    const V y = hn::Load(d, b + i);
    const V slant = hn::Mul(hn::Add(x, y), hn::Set(d, skew));
    const V u = hn::Add(hn::Add(x, slant), hn::Set(d, shift_x));
    const V v = hn::Add(hn::Add(y, slant), hn::Set(d, shift_y));
    const auto in_reach = hn::Lt(hn::Add(hn::Abs(u), hn::Abs(v)), hn::Set(d, 0x1p52));
    hn::Store(hn::IfThenElseZero(in_reach, u), d, &us[i]);
    hn::Store(hn::IfThenElseZero(in_reach, v), d, &vs[i]);
    hn::Store(hn::VecFromMask(d, in_reach), d, a + i);
  }
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V u = hn::Load(d, &us[i]);
    const V v = hn::Load(d, &vs[i]);
    const Hashes columns = lattice_hashes(round_down(u), hash_x);
    const Hashes rows = hn::Add(lattice_hashes(round_down(v), hash_y), each_half(seed));
    // Low and high: south-west and north-east, then north-west and south-east.
    hn::Store(hn::BitCast(d, mixed_bits(hn::Add(columns, rows))), d, &outer_corners[i]);
    hn::Store(hn::BitCast(d, mixed_bits(hn::Add(columns, hn::Shuffle2301(rows)))), d, &inner_corners[i]);
    hn::Store(hn::Sub(u, round_down(u)), d, &us[i]);
    hn::Store(hn::Sub(v, round_down(v)), d, &vs[i]);
  }
  for (size_t i = 0; i < count; i += hn::Lanes(d)) {
    const V fu = hn::Load(d, &us[i]);
    const V fv = hn::Load(d, &vs[i]);
    const auto outer = hn::BitCast(Unsigneds(), hn::Load(d, &outer_corners[i]));
    const auto inner = hn::BitCast(Unsigneds(), hn::Load(d, &inner_corners[i]));
    const V back = hn::Mul(hn::Add(fu, fv), hn::Set(d, unskew));
    const V dx = hn::Sub(fu, back);
    const V dy = hn::Sub(fv, back);
    const auto east = hn::Gt(fu, fv);
    const V stay = hn::Set(d, unskew);
    const V move = hn::Set(d, unskew - 1);
    const V far = hn::Set(d, 2 * unskew - 1);
    const V first = simplex_corner(hn::ShiftLeft<32>(outer), dx, dy);
    const V middle =
        simplex_corner(hn::IfThenElse(hn::RebindMask(Unsigneds(), east), inner, hn::ShiftLeft<32>(inner)),
                       hn::Add(dx, hn::IfThenElse(east, move, stay)), hn::Add(dy, hn::IfThenElse(east, stay, move)));
    const V last = simplex_corner(outer, hn::Add(dx, far), hn::Add(dy, far));
    const V sum = hn::Add(hn::Add(first, middle), last);
    hn::Store(hn::And(hn::Load(d, a + i), hn::Mul(sum, hn::Set(d, gain))), d, a + i);
  }
}

#endif

// NOLINTEND(misc-definitions-in-headers)
