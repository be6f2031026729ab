/* What the harness does for the frame around a family's programs. */
enum type { F64, F32, F80, I64, U64, I32, U32, I16, U16, I8, U8, BOOL };
enum data { FRACTIONS, WHOLE_NUMBERS, ODDITIES };

/* The frame defines this. It makes one call, whose result is all that it keeps. */
void drive(int program, int input);

void keep(unsigned long value);
void keep_real(double value);
void keep_array(const void *start, enum type type, long count);
/* Says that the call has no meaning in C. */
void undefined(void);

/* Each holds until the call ends. */
void use_seed(unsigned long seed);
void use_data(enum data data);
void allow_overlap(void);
void ignore_sign_of_zero(void);

/* These fill an array with random data, and keep what it holds when the call ends. */
void *adopt(void *start, enum type type, long count);
void *own_array(enum type type, long count);
/* After allow_overlap, these may share memory with an earlier one of their type. */
void *array(enum type type, long count);
void *row_table(enum type type, long count, long length);

/* The element x of this array is (x * x + 3 * x) / 2 % 11. */
void *indices(enum type type, long count);
