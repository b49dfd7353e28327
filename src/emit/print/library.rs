//! The functions of each language's library. A second `abs` hides the first, or in C loses to it.

use crate::emit::Language;

/// The C standard library, what gcc builds in, and what CUDA and HIP declare unasked.
const C: &str = "EOF FILE abort abs aligned_alloc alloca asctime assert at_quick_exit atexit atof \
    atoi atol atoll atomicAdd atomicAnd atomicCAS atomicDec atomicExch atomicInc atomicMax \
    atomicMin atomicOr atomicSub atomicXor bcmp bcopy bsearch btowc bzero c16rtomb c32rtomb \
    c8rtomb call_once calloc clearerr clock clock64 cnd_broadcast cnd_destroy cnd_init cnd_signal \
    cnd_timedwait cnd_wait ctime daddl dcgettext ddivl dfmal dgettext difftime dim3 div dmull \
    dsqrtl dsubl errno execl execle execlp execv execve execvp exit fadd faddl fclose fdiv fdivl \
    feclearexcept fegetenv fegetexceptflag fegetmode fegetround feholdexcept feof feraiseexcept \
    ferror fesetenv fesetexcept fesetexceptflag fesetmode fesetround fetestexcept \
    fetestexceptflag feupdateenv fflush ffma ffmal ffs ffsimax ffsl ffsll fgetc fgetpos fgets \
    fgetwc fgetws fmul fmull fopen fork fpclassify fprintf fprintf_unlocked fputc fputc_unlocked \
    fputs fputs_unlocked fputwc fputws fread free freopen fscanf fseek fsetpos fsqrt fsqrtl fsub \
    fsubl ftell fwide fwprintf fwrite fwrite_unlocked fwscanf gamma_r gammaf_r gammal_r getc \
    getchar getenv gettext getwc getwchar gmtime gmtime_r imaxabs imaxdiv index isalnum isalpha \
    isascii isblank iscntrl isdigit isfinite isgraph isgreater isgreaterequal isless islessequal \
    islessgreater islower isnormal isprint ispunct isspace isunordered isupper iswalnum iswalpha \
    iswblank iswcntrl iswctype iswdigit iswgraph iswlower iswprint iswpunct iswspace iswupper \
    iswxdigit isxdigit labs ldiv lgamma_r lgammaf_r lgammal_r llabs lldiv llmax llmin localeconv \
    localtime localtime_r longjmp malloc max mblen mbrlen mbrtoc16 mbrtoc32 mbrtoc8 mbrtowc \
    mbsinit mbsrtowcs mbstowcs mbtowc memccpy memchr memcmp memcpy memmove mempcpy memset min \
    mktime mtx_destroy mtx_init mtx_lock mtx_timedlock mtx_trylock mtx_unlock offsetof perror \
    posix_memalign printf printf_unlocked ptrdiff_t putc putc_unlocked putchar putchar_unlocked \
    puts puts_unlocked putwc putwchar qsort quick_exit raise rand realloc remove rename rewind \
    rindex scanf setbuf setjmp setlocale setvbuf signal size_t snprintf sprintf srand sscanf std \
    stderr stdin stdout stpcpy stpncpy strcasecmp strcat strchr strcmp strcoll strcpy strcspn \
    strdup strerror strfmon strfromd strfromf strfroml strftime strlen strncasecmp strncat \
    strncmp strncpy strndup strnlen strpbrk strrchr strspn strstr strtod strtof strtoimax strtok \
    strtol strtold strtoll strtoul strtoull strtoumax strxfrm swprintf swscanf system thrd_create \
    thrd_current thrd_detach thrd_equal thrd_exit thrd_join thrd_sleep thrd_yield time timegm \
    timespec_get timespec_getres tmpfile tmpnam toascii tolower toupper towctrans towlower \
    towupper tss_create tss_delete tss_get tss_set ullmax ullmin umax umin ungetc ungetwc va_arg \
    va_copy va_end va_start vfork vfprintf vfscanf vfwprintf vfwscanf vprintf vscanf vsnprintf \
    vsprintf vsscanf vswprintf vswscanf vwprintf vwscanf wcrtomb wcscat wcschr wcscmp wcscoll \
    wcscpy wcscspn wcsftime wcslen wcsncat wcsncmp wcsncpy wcspbrk wcsrchr wcsrtombs wcsspn \
    wcsstr wcstod wcstof wcstoimax wcstok wcstol wcstold wcstoll wcstombs wcstoul wcstoull \
    wcstoumax wcsxfrm wctob wctomb wctrans wctype wmemchr wmemcmp wmemcpy wmemmove wmemset \
    wprintf wscanf";

/// Each also exists with each of the [`PRECISIONS`] after it.
const C_MATH: &str = "acos acosh asin asinh atan atan2 atanh cabs cacos cacosh canonicalize carg \
    casin casinh catan catanh cbrt ccos ccosh ceil cexp cimag clog clog10 conj copysign cos cosh \
    cospi cpow cproj creal csin csinh csqrt ctan ctanh drem erf erfc erfcinv erfcx erfinv exp \
    exp10 exp2 expm1 fabs fdim finite floor fma fmax fmaximum fmaximum_mag fmaximum_mag_num \
    fmaximum_num fmin fminimum fminimum_mag fminimum_mag_num fminimum_num fmod frexp fromfp \
    fromfpx gamma hypot ilogb isinf isnan j0 j1 jn ldexp lgamma llogb llrint llround log log10 \
    log1p log2 logb lrint lround modf nan nearbyint nextafter nextdown nexttoward nextup norm3d \
    norm4d normcdf normcdfinv pow pow10 rcbrt remainder remquo rhypot rint rnorm3d rnorm4d round \
    roundeven rsqrt scalb scalbln scalbn signbit significand sin sincos sincospi sinh sinpi sqrt \
    tan tanh tgamma trunc ufromfp ufromfpx y0 y1 yn";

const PRECISIONS: &str = "f l f16 f32 f64 f128 f32x f64x d32 d64 d128";

const RUST: &str = "align_of align_of_val drop size_of size_of_val";

const WGSL: &str = "abs acos acosh all any array arrayLength asin asinh atan atan2 atanh atomic \
    atomicAdd atomicAnd atomicCompareExchangeWeak atomicExchange atomicLoad atomicMax atomicMin \
    atomicOr atomicStore atomicSub atomicXor bitcast ceil clamp cos cosh countLeadingZeros \
    countOneBits countTrailingZeros cross degrees determinant distance dot dot4I8Packed \
    dot4U8Packed dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine exp exp2 extractBits \
    faceForward firstLeadingBit firstTrailingBit floor fma fract frexp fwidth fwidthCoarse \
    fwidthFine insertBits inverseSqrt ldexp length log log2 max min mix modf normalize pow ptr \
    quantizeToF16 radians read reflect refract reverseBits round sampler saturate select sign sin \
    sinh smoothstep sqrt step storage storageBarrier tan tanh textureBarrier textureDimensions \
    textureGather textureLoad textureSample textureStore transpose trunc vec2 vec3 vec4 \
    workgroupBarrier workgroupUniformLoad";

const PYTHON: &str = "abs aiter all anext any ascii bin bool breakpoint bytearray bytes callable \
    chr classmethod compile complex delattr dict dir divmod enumerate eval exec exit filter float \
    format frozenset getattr globals hasattr hash help hex id input int isinstance issubclass \
    iter len list locals map max memoryview min next object oct open ord pow print property quit \
    range repr reversed round set setattr slice sorted staticmethod str sum super tuple type vars \
    zip";

pub(super) fn is_in_library(name: &str, language: Language) -> bool {
    let has = |words: &str, name: &str| words.split(' ').any(|word| word == name);
    match language {
        Language::C => {
            let stems = PRECISIONS.split(' ').filter_map(|precision| name.strip_suffix(precision));
            has(C, name) || stems.chain([name]).any(|stem| has(C_MATH, stem))
        }
        Language::Rust => has(RUST, name),
        Language::Wgsl => has(WGSL, name),
        Language::Python | Language::Triton => has(PYTHON, name),
    }
}
