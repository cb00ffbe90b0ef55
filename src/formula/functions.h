// Logarithms, powers and angles. SLEEF's `cinz` functions give the same bits on every instruction set. Where there is
// no SLEEF, the system's own differ from them in the last bits.
#pragma once

#include <cmath>

#ifdef OROGEN_SLEEF
extern "C" {
double Sleef_cinz_logd1_u10purec(double);
double Sleef_cinz_expd1_u10purec(double);
double Sleef_cinz_cosd1_u35purec(double);
double Sleef_cinz_sind1_u35purec(double);
double Sleef_cinz_tand1_u10purec(double);
double Sleef_cinz_acosd1_u10purec(double);
double Sleef_cinz_asind1_u10purec(double);
double Sleef_cinz_atand1_u35purec(double);
double Sleef_cinz_atan2d1_u35purec(double, double);
double Sleef_cinz_powd1_u10purec(double, double);
}
#define OROGEN_FUNCTION(name, ulp) Sleef_cinz_##name##d1_##ulp##purec
#else
#define OROGEN_FUNCTION(name, ulp) std::name
#endif

namespace orogen::formula::scalar {

inline double log(double a) { return OROGEN_FUNCTION(log, u10)(a); }
inline double exp(double a) { return OROGEN_FUNCTION(exp, u10)(a); }
inline double cos(double a) { return OROGEN_FUNCTION(cos, u35)(a); }
inline double sin(double a) { return OROGEN_FUNCTION(sin, u35)(a); }
inline double tan(double a) { return OROGEN_FUNCTION(tan, u10)(a); }
inline double acos(double a) { return OROGEN_FUNCTION(acos, u10)(a); }
inline double asin(double a) { return OROGEN_FUNCTION(asin, u10)(a); }
inline double atan(double a) { return OROGEN_FUNCTION(atan, u35)(a); }
inline double atan2(double y, double x) { return OROGEN_FUNCTION(atan2, u35)(y, x); }
inline double pow(double base, double exponent) { return OROGEN_FUNCTION(pow, u10)(base, exponent); }

}  // namespace orogen::formula::scalar
