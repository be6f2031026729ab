; forall (i, j, k) in A.domain do A[i, j, k] += i * j + k, with bounds checks, as a front end in the
; style of Chapel's might emit it. See docs/front-ends.md. Try: bin/polyhedra scops examples/forall.ll

; An array points to its domain, which is 3 x (low, high, stride), and to its elements.
%descriptor = type { ptr, ptr }

declare void @abort() noreturn

define linkonce_odr i64 @polyhedra_array_index_3(i64 %n0, i64 %n1, i64 %n2, i64 %i0, i64 %i1, i64 %i2) {
  %a = mul nsw i64 %i0, %n1
  %b = add nsw i64 %a, %i1
  %c = mul nsw i64 %b, %n2
  %d = add nsw i64 %c, %i2
  ret i64 %d
}

define internal i64 @field(ptr %array, i64 %dimension, i64 %which) {
  %domain = load ptr, ptr %array
  %place = getelementptr inbounds [3 x i64], ptr %domain, i64 %dimension, i64 %which
  %value = load i64, ptr %place
  ret i64 %value
}

; How many strides an index is from the first. It has to be within the range.
define internal i64 @position(ptr %array, i64 %dimension, i64 %index) {
  %low = call i64 @field(ptr %array, i64 %dimension, i64 0)
  %high = call i64 @field(ptr %array, i64 %dimension, i64 1)
  %stride = call i64 @field(ptr %array, i64 %dimension, i64 2)
  %below = icmp slt i64 %index, %low
  %above = icmp sgt i64 %index, %high
  %outside = or i1 %below, %above
  br i1 %outside, label %halt, label %inside
halt:
  call void @abort()
  unreachable
inside:
  %distance = sub nsw i64 %index, %low
  %steps = sdiv i64 %distance, %stride
  ret i64 %steps
}

define internal i64 @size(ptr %array, i64 %dimension) {
  %high = call i64 @field(ptr %array, i64 %dimension, i64 1)
  %last = call i64 @position(ptr %array, i64 %dimension, i64 %high)
  %size = add nsw i64 %last, 1
  ret i64 %size
}

define internal ptr @element(ptr %array, i64 %i, i64 %j, i64 %k) {
  %n0 = call i64 @size(ptr %array, i64 0)
  %n1 = call i64 @size(ptr %array, i64 1)
  %n2 = call i64 @size(ptr %array, i64 2)
  %i0 = call i64 @position(ptr %array, i64 0, i64 %i)
  %i1 = call i64 @position(ptr %array, i64 1, i64 %j)
  %i2 = call i64 @position(ptr %array, i64 2, i64 %k)
  %index = call i64 @polyhedra_array_index_3(i64 %n0, i64 %n1, i64 %n2, i64 %i0, i64 %i1, i64 %i2)
  %link = getelementptr inbounds %descriptor, ptr %array, i32 0, i32 1
  %elements = load ptr, ptr %link
  %element = getelementptr inbounds double, ptr %elements, i64 %index
  ret ptr %element
}

define void @update(ptr %A) {
entry:
  %i.low = call i64 @field(ptr %A, i64 0, i64 0)
  br label %i.test
i.test:
  %i = phi i64 [ %i.low, %entry ], [ %i.next, %i.step ]
  %i.high = call i64 @field(ptr %A, i64 0, i64 1), !llvm.access.group !1
  %i.more = icmp sle i64 %i, %i.high
  br i1 %i.more, label %j.start, label %done
j.start:
  %j.low = call i64 @field(ptr %A, i64 1, i64 0), !llvm.access.group !1
  br label %j.test
j.test:
  %j = phi i64 [ %j.low, %j.start ], [ %j.next, %j.step ]
  %j.high = call i64 @field(ptr %A, i64 1, i64 1), !llvm.access.group !1
  %j.more = icmp sle i64 %j, %j.high
  br i1 %j.more, label %k.start, label %i.step
k.start:
  %k.low = call i64 @field(ptr %A, i64 2, i64 0), !llvm.access.group !1
  br label %k.test
k.test:
  %k = phi i64 [ %k.low, %k.start ], [ %k.next, %body ]
  %k.high = call i64 @field(ptr %A, i64 2, i64 1), !llvm.access.group !1
  %k.more = icmp sle i64 %k, %k.high
  br i1 %k.more, label %body, label %j.step
body:
  %place = call ptr @element(ptr %A, i64 %i, i64 %j, i64 %k), !llvm.access.group !1
  %product = mul nsw i64 %i, %j
  %sum = add nsw i64 %product, %k
  %term = sitofp i64 %sum to double
  %old = load double, ptr %place, !llvm.access.group !1
  %new = fadd double %old, %term
  store double %new, ptr %place, !llvm.access.group !1
  %k.stride = call i64 @field(ptr %A, i64 2, i64 2), !llvm.access.group !1
  %k.next = add nsw i64 %k, %k.stride
  br label %k.test
j.step:
  %j.stride = call i64 @field(ptr %A, i64 1, i64 2), !llvm.access.group !1
  %j.next = add nsw i64 %j, %j.stride
  br label %j.test
i.step:
  %i.stride = call i64 @field(ptr %A, i64 0, i64 2), !llvm.access.group !1
  %i.next = add nsw i64 %i, %i.stride
  br label %i.test, !llvm.loop !0
done:
  ret void
}

!0 = distinct !{!0, !2}
!1 = distinct !{}
!2 = !{!"llvm.loop.parallel_accesses", !1}
