# Arguments for the functions and Tensor methods whose schema does not say what fits.
#
# A key is one or more names: `softmax`, or `F.softmax`, `linalg.solve` or `Tensor.where` for one namespace.
# It also serves the in-place form and the `_copy` form. In a name `#` is each of 1, 2 and 3; `2*#` is then
# that many 2s, and `...#` that many sizes of an image.
#
# A value is templates, with ` | ` between them. A template is arguments, or lines (`; ` between them) in
# which `f(...)` is the call, or `=` and an expression. `+` stands for the calls that the schema gives, and `-`
# for none. The optional parameters that a template leaves open are filled from parameters.yaml.
#
#   X         a tensor with the flavour's shape, numbers and dtype (see inputs.py)
#   T(2, 3)   the same, in this shape
#   U(2, 3)   numbers between 0 and 1, in the flavour's dtype
#   I4(2, 3)  indices below 4
#   B(2, 3)   a mask
#   S, G, R   a positive definite, a general and a tall matrix
#   E         an empty tensor
#   DTYPE     the flavour's dtype

calls:
  # Making tensors
  zeros ones empty: (2, 3) | () | 0
  rand randn: 5, | (4, 10) | ()
  randint: 10, (5,) | -5, 5, (40,) | 2**31, (5,) | 2**62, (5,) | 3, 3, (2,)
  randint_like: X, 10 | X, -5, 5
  randperm: 6, | 40, | 0,
  normal: X, 0.5 | 0.5, U(4) | T(4), U(4) | 0.0, 1.0, (5,) | 0.0, 1.0, (40,)
  Tensor.normal Tensor.uniform Tensor.exponential Tensor.cauchy Tensor.log_normal: X
  Tensor.random: X | X, 7 | X, -3, 100 | X, 2**40
  bernoulli: U(8) | U(40) | X, 0.3 | X
  poisson: U(8) * 5 | U(40) * 100 | T(3).abs().clamp(max=1000).nan_to_num()
  binomial: (U(8) * 50).round(), U(8)
  multinomial: U(6), 1 | U(4, 6), 1 | U(6), 3 | U(4, 6), 5 | T(3).abs(), 2
  full: (2,), 1.5 | (2,), 3 | (2,), True | (2,), 300 | (2,), 1e5 | (2,), nan
  Tensor.new_full: X, (2,), 1.5
  Tensor.new_zeros Tensor.new_ones Tensor.new_empty: X, (2, 3)
  Tensor.new_empty_strided: X, (2, 3), (1, 2)
  Tensor.new_tensor Tensor.new: X, [1, 2.5] | X, X
  empty_strided: (2, 3), (1, 2)
  empty_permuted: (2, 3), (1, 0)
  arange: 4, | 1, 5, 2 | 0, 1, 0.3 | 0.5, 7, 2.5 | 3, -3, -1.5 | 0, | 3, 1
  range: 1, 4 | 0, 1, 0.3
  linspace logspace: 0, 1, 4 | -2.5, 2, 7 | 1, 1, 1 | 0, 1, 0 | 0, 2, 40
  eye: 2, | 2, 3 | 0,
  tensor as_tensor asarray: "[1, 2] | [1.5, True] | [] | 2.5 | [300, -1] | [1j] | [[1], [2, 3]] | X | [2**63]"
  scalar_tensor: 2 | 1.5
  tril_indices triu_indices: 3, 3 | 2, 4 | 0, 0
  bartlett_window blackman_window hamming_window hann_window kaiser_window: 5, | 1, | 0, | 5, False
  windows.bartlett windows.blackman windows.cosine windows.exponential windows.gaussian: 5, | 1, | 0,
  windows.general_hamming windows.hamming windows.hann windows.kaiser windows.nuttall: 5, | 1, | 0,
  general_cosine: 5, a=[0.4, 0.6]
  fftfreq rfftfreq: 5, | 4, | 0,
  from_numpy: X.detach().cpu().numpy()
  frombuffer: bytearray(range(8)), dtype=torch.int16
  from_dlpack to_dlpack: X.detach()
  from_file: import pathlib; pathlib.Path('eight').write_bytes(bytes(range(8))); f('eight', size=8, dtype=torch.uint8)
  save: import io; f(X, io.BytesIO())
  load: import io; file = io.BytesIO(); torch.save(X, file); f(io.BytesIO(file.getvalue()))

  # Types, and settings, which are only ever given their defaults
  can_cast promote_types: >-
    torch.float32, torch.int64 | torch.int8, torch.uint8 | torch.bfloat16, torch.float16
    | torch.bool, torch.complex64 | torch.bfloat16, torch.complex64
  to: >-
    X, torch.float16 | X, torch.bfloat16 | X, torch.int64 | X, torch.bool | X, torch.complex64 | X, X
    | X, torch.float8_e4m3fn | X, torch.float8_e5m2
  type: X | X, torch.float64
  Tensor.view: X, -1 | X, 3, 2 | X, torch.uint8
  typename is_tensor is_storage get_device: X
  as_subclass: X, torch.Tensor
  set_anomaly_enabled set_autocast_enabled set_autocast_cpu_enabled set_autocast_ipu_enabled: False
  set_autocast_xla_enabled set_flush_denormal use_deterministic_algorithms: False
  set_autocast_cache_enabled set_warn_always: True
  set_autocast_cpu_dtype set_autocast_xla_dtype: torch.bfloat16
  set_autocast_gpu_dtype set_autocast_ipu_dtype: torch.float16
  set_autocast_dtype: "'cpu', torch.bfloat16"
  get_autocast_dtype: "'cpu'"
  set_default_dtype: torch.float32
  set_deterministic_debug_mode: 0
  set_float32_matmul_precision: "'highest'"
  set_num_threads: 1
  set_printoptions: profile='default'
  set_rng_state: torch.get_rng_state()
  manual_seed: f(7); torch.rand(3) | f(-1); torch.rand(3) | f(2**40); torch.rand(3)
  autocast_increment_nesting: (f(), torch.autocast_decrement_nesting())
  autocast_decrement_nesting: (torch.autocast_increment_nesting(), f())
  seed compile fork wait cond while_loop classproperty reinforce record_stream bind: "-"
  parse_schema: "str(f('scale(Tensor x, float by=2.) -> Tensor'))"
  linalg.cond: G
  sym_float sym_int sym_not sym_sqrt: 2 | 2.5
  sym_max sym_min: 1, 2 | 1, 2.5 | 3, 2.5
  sym_ite: True, 1, 2
  sym_sum: "[1, 2]"
  sym_constrain_range sym_constrain_range_for_size: 3
  vmap: f(torch.sum)(X)

  # Shapes and views
  reshape view_copy: X, (-1,) | X, (3, 2)
  expand broadcast_to: X, (2, 2, 3) | T(1, 3), (4, -1)
  permute: X, (1, 0) | T(2, 3, 4), (2, 0, 1)
  repeat tile: X, (2, 1) | X, (0,) | X, (2, 1, 2)
  repeat_interleave: X, 2 | T(3), I3(3)
  sum_to_size: X, (1, 3) | X, (1,)
  resize: X, 6 | X, 3, 2
  resize_as: X, X
  unflatten: T(2, 4), 1, (2, 2) | T(2, 4), -1, (-1, 1)
  Tensor.unfold unfold_copy: X, -1, 2, 1 | X, 0, 1, 2
  as_strided: T(6), (2, 2), (1, 2)
  as_strided_scatter: T(6), T(2, 2), (2, 2), (1, 2)
  narrow: X, 0, 0, 1 | X, -1, -2, 2 | X, 0, 1, 0
  select: X, 0, 1 | X, -1, -1
  select_scatter: T(2, 3), T(3), 0, 1
  slice_scatter: T(2, 3), T(1, 3), 0, 1 | X, X
  diagonal_scatter: T(3, 3), T(3)
  split_with_sizes unsafe_split_with_sizes: T(3, 2), [1, 2] | T(3, 2), [0, 3]
  dsplit hsplit vsplit: T(2, 2, 4), 2 | T(2, 2, 4), [1] | X, 1
  rot90: X | X, 3 | X, -2
  broadcast_shapes: (2, 1), (3,) | (0,), (1,) | (2,), (3,)
  broadcast_tensors block_diag: X, X | T(2, 1), T(3)
  atleast_1d atleast_2d atleast_3d: X | X, X
  cartesian_prod meshgrid: T(2), T(3) | X
  combinations: T(3) | T(3), 0
  view_as_complex: T(3, 2)
  imag: torch.complex(X, X) | X
  pad: X, (1, 1) | T(1, 2, 4), (2, 1) | T(1, 2, 3, 4), (1, 2, 2, 0) | T(1, 2, 4), (-1, 1) | T(1, 1, 2, 2, 3), (1, 1, 1, 0, 0, 1)
  constant_pad_nd: X, (1, 2) | X, (-1, 0)
  pixel_shuffle: T(1, 4, 2, 2), 2
  pixel_unshuffle: T(1, 1, 4, 2), 2
  channel_shuffle native_channel_shuffle: T(1, 4, 2, 2), 2 | X, 2
  F.unfold: T(1, 2, 4, 5), 2
  fold: T(1, 4, 4), (3, 3), 2
  Tensor.set: X | X, X
  apply: X, abs
  map: X, X, max
  map2: X, X, X, max
  backward: w = X.requires_grad_(); f((w * w).sum()); w.grad
  register_hook register_post_accumulate_grad_hook: X.requires_grad_(), print
  retain_grad: X.requires_grad_().mul(2)

  # Indices
  gather: T(2, 3), 1, I3(2, 2) | T(2, 3), 0, I2(1, 3) | T(2, 3), 1, I3(2, 2) - 1 | T(2, 3), 1, I3(2, 2) + 2 | T(3), 0, I3(2).int()
  take_along_dim: T(2, 3), I3(2, 2), 1 | T(2, 3), I3(4) | T(2, 3), I3(2, 2) - 1, 1 | T(2, 3), I3(2, 2) + 2, 1
  take: X, I2(3) | X, I2(3) - 1
  put: X, torch.tensor([1, 0]), T(2)
  index_select: X, 0, I2(3) | X, -1, I2(3).int() | X, 0, I2(3) - 1 | X, 0, I2(3) + 200
  index_add: T(3, 2), 0, I3(4), T(4, 2) | T(3), 0, I3(4).int(), T(4) | T(3, 2), 0, I3(4), T(4, 1)
  index_reduce: T(3, 2), 0, I3(4), T(4, 2), 'mean' | T(3), 0, I3(4), T(4), 'amax' | T(3), 0, I3(4), T(4), 'prod'
  index_copy: T(3, 2), 0, torch.tensor([2, 0]), T(2, 2)
  index_fill: X, 0, I2(1), 2.5 | X, -1, I2(2) - 1, 0
  index_put: T(3, 2), (torch.tensor([2, 0]),), T(2, 2) | T(3), (B(3),), T()
  scatter: T(2, 3), 1, torch.tensor([[2, 0], [1, 2]]), T(2, 2) | T(2, 3), 1, I3(2, 2), 1.5
  scatter_add: T(2, 3), 1, I3(2, 4), T(2, 4) | T(3), 0, I3(4).int(), T(4)
  scatter_reduce: >-
    T(3), 0, I3(4), T(4), 'sum' | T(3), 0, I3(4), T(4), 'mean' | T(3), 0, I3(4), T(4), 'amax'
    | T(3), 0, I3(4), T(4), 'amin' | T(3), 0, I3(4), T(4), 'prod'
  segment_reduce: U(4), 'max', lengths=torch.tensor([1, 3]) | U(4), 'mean', lengths=torch.tensor([0, 4])
  masked_fill: X, B(3), 2.5 | X, B(1), -inf | X, B(1), 1e9 | X, I2(3).byte(), 0
  masked_scatter: T(2, 3), B(3), T(6)
  torch.where: B(3), X, X | B(1), X, 0 | B(1), 1.5, X | B(3), 1, 2.5 | X | I2(3).byte(), X, X
  Tensor.where: X, B(1), X | X, B(1), 0
  searchsorted: torch.tensor([-1.0, 0.0, 1.0, 1.0, 3.0]), X | torch.tensor([-1, 0, 1]), 0.5
  bucketize: X, torch.tensor([-1.0, 0.0, 1.0, 1.0, 3.0])
  torch.unique: X | X, dim=0 | X, return_inverse=True, return_counts=True
  torch.unique_consecutive: X | X, dim=0 | X, return_inverse=True, return_counts=True
  bincount: I4(6) | I4(6), T(6) | X
  histc: X | X, 4, -1, 3
  histogram: X, 3 | X, torch.tensor([-1.0, 0.0, 1.0, 3.0])
  histogramdd: T(4, 2), [2, 2]
  nonzero_static: X, size=3
  unravel_index: I6(3), (2, 3)
  one_hot: I3(4) | I3(2, 2), 5 | I3(4), 2
  F.embedding: I3(4), T(3, 2) | I3(2, 2).int(), T(3, 2)
  torch.embedding: T(3, 2), I3(4)
  embedding_renorm: T(3, 2), I3(4), 1.0, 2.0
  F.embedding_bag: I3(2, 3), T(3, 2) | I3(3), T(3, 2), torch.tensor([0, 1, 1])
  torch.embedding_bag: f(T(3, 2), I3(4), torch.tensor([0, 1]))[0]

  # Arithmetic
  clamp clip: X, -1.0, 1.0 | X, 0 | X, None, 1 | X, X, X | X, X | X, 1, 1 | X, 2, 1 | X, nan
  polygamma: 1, X | 0, X | 3, X
  Tensor.polygamma: X, 1 | X, 0 | X, 3
  mvlgamma multigammaln: X, 1 | U(4) + 2, 3
  ? >-
    chebyshev_polynomial_t chebyshev_polynomial_u chebyshev_polynomial_v chebyshev_polynomial_w
    shifted_chebyshev_polynomial_t shifted_chebyshev_polynomial_u shifted_chebyshev_polynomial_v
    shifted_chebyshev_polynomial_w hermite_polynomial_h hermite_polynomial_he laguerre_polynomial_l
    legendre_polynomial_p
  : X, 3 | X, 0 | X, 10 | X, I5(1)
  bitwise_left_shift bitwise_right_shift: X, 1 | X, I5(1) | X, 70 | X, -1
  renorm: X, 2, 0, 1.0 | X, 1, -1, 0.5 | X, inf, 0, 1.0
  quantile nanquantile: X, 0.5 | X, 0.3 | X, 1.0 | X, U(2)
  norm_except_dim: X
  frobenius_norm: X, (0, 1)
  nuclear_norm: G
  cross: T(2, 3), T(2, 3) | T(3, 3), T(3, 3)
  stft: T(16), 4, return_complex=True | T(16), 8, 2, window=torch.hann_window(8), return_complex=True
  istft: torch.complex(T(3, 5), T(3, 5)), 4

  # Matrices
  mm spmm dsmm: T(2, 3), T(3, 2) | T(2, 0), T(0, 2)
  matmul: T(2, 3), T(3, 2) | T(3), T(3) | T(2, 2, 3), T(3) | T(2, 1, 2, 3), T(2, 3, 2) | T(2, 40), T(40, 2)
  bmm: T(2, 2, 3), T(2, 3, 2)
  mv: T(2, 3), T(3)
  addmm: T(2, 2), T(2, 3), T(3, 2) | T(2), T(2, 0), T(0, 2)
  addmv: T(2), T(2, 3), T(3)
  addr: T(2, 3), T(2), T(3)
  addbmm: T(2, 2), T(2, 2, 3), T(2, 3, 2)
  baddbmm: T(2, 2, 2), T(2, 2, 3), T(2, 3, 2)
  chain_matmul: T(2, 3), T(3, 2), T(2, 2)
  multi_dot: "[T(2, 3), T(3, 2), T(2)]"
  tensordot: T(2, 3), T(3, 2), 1 | T(2, 3), T(2, 3)
  einsum: "'ij,jk->ik', T(2, 3), T(3, 2) | 'ii', T(2, 2) | '...i,...i->...', X, X | 'i,j,j->i', T(2), T(3), T(3)"
  cdist: T(2, 3), T(4, 3) | T(30, 2), T(3, 2)
  cholesky cholesky_ex eigh eigvalsh symeig ldl_factor ldl_factor_ex matrix_sqrth: S
  cholesky_inverse: S.tril()
  cholesky_solve: T(3, 2), S.tril()
  det logdet slogdet inverse inv inv_ex matrix_exp eig eigvals: G | S
  svd svdvals qr geqrf pinv pinverse matrix_rank lu lu_factor lu_factor_ex linalg.polar: G | R
  svd_lowrank pca_lowrank: R, 2
  lobpcg: f(S, 1)[0]
  matrix_power: G, 2 | G, 0 | G, -1
  matrix_norm: G | G, 'nuc'
  linalg.solve solve_ex: G, U(3) | G, U(3, 2)
  linalg.lstsq: R, U(3, 2)
  torch.solve Tensor.solve torch.lstsq Tensor.lstsq: U(3, 2), G
  solve_triangular: G, U(3, 2), upper=True
  triangular_solve: U(3, 2), G
  lu_unpack: "*torch.linalg.lu_factor(G)"
  linalg.lu_solve: "*torch.linalg.lu_factor(G), U(3, 2)"
  lu_solve: U(3, 2), *torch.linalg.lu_factor(G)
  ldl_solve: "*torch.linalg.ldl_factor(S), U(3, 2)"
  householder_product orgqr: R, U(2)
  ormqr: R, U(2), U(3, 2)
  tensorinv: G, 1
  tensorsolve: G, U(3)

  # Sparse, quantized and mkldnn tensors
  sparse_coo_tensor: "[[0, 2]], U(2), (3,) | [[1, 1]], U(2) | f([[0, 3]], U(2), (3,)).shape"
  sparse_csr_tensor sparse_csc_tensor: "[0, 1, 2], [1, 0], U(2), (2, 2)"
  sparse_bsr_tensor sparse_bsc_tensor: "[0, 1, 2], [1, 0], U(2, 1, 1), (2, 2)"
  sparse_compressed_tensor: "[0, 1, 2], [1, 0], U(2), (2, 2), layout=torch.sparse_csr"
  to_sparse_bsr to_sparse_bsc: T(2, 4), (1, 2)
  coalesce is_coalesced indices values to_dense sparse_dim dense_dim native_norm: X.to_sparse()
  crow_indices col_indices: T(2, 3).to_sparse_csr()
  ccol_indices row_indices: T(2, 3).to_sparse_csc()
  sparse_mask: X, X.to_sparse()
  sparse_resize sparse_resize_and_clear: T(2, 3).to_sparse(), (3, 4), 2, 0
  resize_as_sparse: T(2, 3).to_sparse(), T(2, 3).to_sparse()
  smm hspmm hsmm: T(2, 3).to_sparse(), T(3, 2)
  sspaddmm saddmm: T(2, 2).to_sparse(), T(2, 3).to_sparse(), T(3, 2)
  to_padded_tensor: torch.nested.nested_tensor([T(2), T(3)]), 0.0
  quantize_per_tensor: X, 0.25, 3, torch.quint8 | X, 0.5, 0, torch.qint8
  quantize_per_tensor_dynamic: X, torch.quint8, False
  quantize_per_channel: T(2, 3), U(2), I3(2), 0, torch.qint8
  dequantize int_repr q_scale q_zero_point qscheme: torch.quantize_per_tensor(X, 0.25, 3, torch.quint8)
  q_per_channel_axis q_per_channel_scales q_per_channel_zero_points: torch.quantize_per_channel(T(2, 3), U(2), I3(2), 0, torch.qint8)
  empty_quantized: f((2,), torch.quantize_per_tensor(U(2), 0.25, 3, torch.quint8)).shape
  quantized_max_pool#d: torch.quantize_per_tensor(T(1, 2, ...#), 0.25, 3, torch.quint8), [2*#]
  quantized_batch_norm: torch.quantize_per_tensor(T(1, 2, 2, 2), 0.25, 3, torch.quint8), U(2), U(2), U(2), U(2), 0.1, 0.25, 3
  fake_quantize_per_tensor_affine: X, 0.25, 3, 0, 255 | X, 1.0, 0, -2, 2
  fake_quantize_per_channel_affine: T(2, 3), U(2), I3(2).int(), 0, 0, 255
  choose_qparams_optimized: U(8), 8, 4, 0.2, 4
  fused_moving_avg_obs_fake_quant: X, torch.tensor([1]), torch.tensor([1]), -U(1), U(1), U(1), I2(1).int(), 0.1, 0, 255, 0
  mkldnn_max_pool2d: T(1, 2, 4, 5).to_mkldnn(), [2, 2]
  mkldnn_max_pool3d: T(1, 2, 3, 4, 3).to_mkldnn(), [2, 2, 2]
  mkldnn_adaptive_avg_pool2d: T(1, 2, 4, 4).to_mkldnn(), [2, 2]
  mkldnn_convolution: T(1, 2, 4, 5), T(2, 2, 2, 2), None, [0, 0], [1, 1], [1, 1], 1

  fbgemm_linear_fp16_weight fbgemm_linear_fp16_weight_fp32_activation: U(2, 3), torch.fbgemm_pack_gemm_matrix_fp16(U(2, 3)), U(2)
  fbgemm_pack_gemm_matrix_fp16: f(U(2, 3)).dtype
  fbgemm_linear_quantize_weight: U(2, 3)
  # These take handles and workspaces that only other internals make.
  ? >-
    fbgemm_linear_int8_weight fbgemm_linear_int8_weight_fp32_activation fbgemm_pack_quantized_matrix
    quantized_gru_cell quantized_lstm_cell quantized_rnn_relu_cell quantized_rnn_tanh_cell quantized_gru
    quantized_lstm mkldnn_rnn_layer mkldnn_linear_backward_weights miopen_rnn miopen_batch_norm miopen_ctc_loss
    cudnn_batch_norm cudnn_grid_sampler cudnn_affine_grid_generator batch_norm_backward_elemt
    batch_norm_backward_reduce batch_norm_elemt batch_norm_gather_stats batch_norm_gather_stats_with_counts
    batch_norm_stats slice_inverse
  : "-"

  # Layers
  grouped_mm: T(2, 4, 4), T(2, 4, 4)
  linear: T(2, 3), T(2, 3) | T(2, 2, 3), T(2, 3)
  bilinear: T(2, 3), T(2, 2), T(2, 3, 2), None
  conv#d conv_transpose#d: T(1, 2, ...#), T(2, 2, 2*#) | T(2, ...#), T(2, 1, 3*#), groups=2
  convolution: T(1, 2, 5), T(2, 2, 2), None, [1], [0], [1], False, [0], 1
  conv_tbc: T(4, 1, 2), T(2, 2, 3), T(3)
  avg_pool#d max_pool#d max_pool#d_with_indices: T(1, 2, ...#), 2 | T(2, ...#), 3
  adaptive_avg_pool#d adaptive_max_pool#d adaptive_max_pool#d_with_indices: T(1, 2, ...#), (2*#,) | T(2, ...#), 1
  lp_pool#d: T(1, 2, ...#), 2, 2 | T(1, 2, ...#), 1, 2 | T(1, 2, ...#), inf, 2
  fractional_max_pool#d fractional_max_pool#d_with_indices: T(1, 2, ...#), 2, (1*#,)
  max_unpool#d: T(1, 1, 1*#), I2(1, 1, 1*#), 2
  interpolate upsample: T(1, 1, 3), 5 | T(1, 2, 2, 3), (3, 2) | T(1, 2, 2, 3), scale_factor=1.5 | T(1, 1, 2, 2, 2), 3
  F.interpolate: >-
    T(1, 1, 3), 5 | T(1, 2, 2, 3), scale_factor=1.5 | T(1, 1, 2, 2, 2), 3
    | T(1, 2, 4, 5), (3, 2), mode='bilinear' | T(1, 2, 4, 5), (3, 7), mode='bicubic'
  upsample_bilinear upsample_nearest: T(1, 2, 2, 3), (3, 2)
  grid_sample: T(1, 2, 3, 3), T(1, 2, 2, 2) | T(1, 1, 2, 2, 2), U(1, 1, 2, 2, 3)
  grid_sampler grid_sampler_2d: T(1, 2, 3, 3), U(1, 2, 2, 2), 0, 0, False
  grid_sampler_3d: T(1, 1, 2, 2, 2), U(1, 1, 2, 2, 3), 0, 0, False
  affine_grid: T(1, 2, 3), (1, 1, 2, 3)
  affine_grid_generator: T(1, 2, 3), (1, 1, 2, 3), False
  F.batch_norm: T(3, 2), U(2), U(2) | T(2, 2, 2, 2), None, None, training=True
  torch.batch_norm: T(3, 2), U(2), U(2), U(2), U(2), True, 0.1, 1e-5, False
  native_batch_norm: T(3, 2), U(2), U(2), U(2), U(2), True, 0.1, 1e-5
  batch_norm_update_stats: T(3, 2), U(2), U(2), 0.1
  F.instance_norm: T(2, 2, 3)
  torch.instance_norm: T(2, 2, 3), None, None, None, None, True, 0.1, 1e-5, False
  group_norm: T(2, 2, 3), 2 | T(2, 2, 2, 2), 1
  native_group_norm: T(2, 2, 3), None, None, 2, 2, 3, 1, 1e-5
  layer_norm rms_norm: T(3, 2), (2,) | T(2, 40), (40,)
  native_layer_norm: T(2, 3), (3,), U(3), U(3), 1e-5
  local_response_norm: T(1, 3, 2), 2 | T(1, 3, 2, 2), 3
  prelu: X, T(1) | T(2, 3), T(3)
  glu: T(2, 4) | X
  F.threshold torch.threshold: X, 0.5, 2.0 | X, 0, 0 | X, 1, nan
  F.softmax F.log_softmax softmin: X, -1 | X, 0 | X
  dropout#d: T(2, 4, 2*#)
  scaled_dot_product_attention: T(1, 2, 3, 4), T(1, 2, 3, 4), T(1, 2, 3, 4) | T(3, 2), T(3, 2), T(3, 2)
  multi_head_attention_forward: T(3, 3, 2), T(3, 3, 2), T(3, 3, 2), 2, 1, U(6, 2), U(6), None, None, False, 0.0, U(2, 2), U(2)
  rnn_tanh_cell rnn_relu_cell: T(2, 3), T(2, 2), U(2, 3), U(2, 2)
  gru_cell: T(2, 3), T(2, 2), U(6, 3), U(6, 2)
  lstm_cell: T(2, 3), (T(2, 2), T(2, 2)), U(8, 3), U(8, 2)
  rnn_tanh rnn_relu: T(2, 1, 3), T(1, 1, 2), [U(2, 3), U(2, 2)], False, 1, 0.0, True, False, False
  gru: T(2, 1, 3), T(1, 1, 2), [U(6, 3), U(6, 2)], False, 1, 0.0, True, False, False
  lstm: T(2, 1, 3), (T(1, 1, 2), T(1, 1, 2)), [U(8, 3), U(8, 2)], False, 1, 0.0, True, False, False
  has_torch_function: (X,)
  has_torch_function_unary has_torch_function_variadic: X
  assert_int_or_pair: 1, 'size', '{}'

  # Losses
  cross_entropy: T(2, 3), I3(2) | T(2, 3), U(2, 3) | T(2, 3), torch.tensor([-100, -100]) | T(2, 3, 2), I3(2, 2) | T(3), I3()
  nll_loss multi_margin_loss: T(2, 3), I3(2) | T(3), I3()
  linear_cross_entropy: T(2, 4), T(3, 4), I3(2)
  multilabel_margin_loss: T(2, 3), I3(2, 3) - 1
  binary_cross_entropy: X.sigmoid(), X.sigmoid() | X, X
  gaussian_nll_loss: T(2, 3), T(2, 3), U(2, 3)
  cosine_embedding_loss: T(2, 3), T(2, 3), torch.tensor([1, -1])
  ctc_loss: T(4, 2, 3).log_softmax(2), I2(2, 2) + 1, [4, 3], [2, 1] | T(2, 1, 3).log_softmax(2), I2(1, 3) + 1, [2], [3]
  torch.poisson_nll_loss: X, X, True, False, 1e-8, 1

  # torch.nn.init and torch.nn.utils
  calculate_gain: "'relu' | 'tanh' | 'selu' | 'leaky_relu'"
  init.constant: X, 0.5
  dirac: T(2, 2, 3)
  init.eye init.normal init.uniform kaiming_normal kaiming_uniform xavier_normal xavier_uniform orthogonal: T(2, 3) | T(6, 8)
  init.ones init.zeros trunc_normal: X
  init.sparse: T(4, 3), 0.5
  clip_grad_norm clip_grad_value: p = nn.Parameter(X); p.grad = X; (f([p], 1.0), p.grad)
  clip_grads_with_norm: p = nn.Parameter(X); p.grad = X; (f([p], 1.0, torch.tensor(3.0)), p.grad)
  get_total_norm parameters_to_vector: "[X, X]"
  vector_to_parameters: p = nn.Parameter(T(2, 3)); f(T(6), [p]); p
  spectral_norm weight_norm: f(nn.Linear(3, 2)).state_dict() | f(nn.Linear(3, 2))(T(2, 3))
  remove_spectral_norm: f(nn.utils.spectral_norm(nn.Linear(3, 2))).state_dict()
  remove_weight_norm: f(nn.utils.weight_norm(nn.Linear(3, 2))).state_dict()
  skip_init: f(nn.Linear, 3, 2).weight.shape
  convert_conv#d_weight_memory_format: f(nn.Conv2d(2, 2, 2), torch.channels_last).weight
  fuse_conv_bn_eval: f(nn.Conv1d(2, 2, 2).eval(), nn.BatchNorm1d(2).eval()).state_dict()
  fuse_linear_bn_eval: f(nn.Linear(2, 2).eval(), nn.BatchNorm1d(2).eval()).state_dict()
  fuse_conv_bn_weights fuse_linear_bn_weights: U(2, 2), U(2), U(2), U(2), 0.1, U(2), U(2)
  pad_sequence pack_sequence: "[T(3, 2), T(1, 2)]"
  unpad_sequence pack_padded_sequence: T(3, 2, 2), torch.tensor([3, 1], device='cpu')
  pad_packed_sequence unpack_sequence: nn.utils.rnn.pack_sequence([T(3, 2), T(1, 2)])
  invert_permutation: torch.tensor([2, 0, 1])

# What torch leaves open. Such parts of a result are not compared.
open:
  # The numbers are whatever the memory held, or tell of the machine.
  ? >-
    empty empty_like empty_strided empty_permuted new_empty new_empty_strided resize resize_as data_ptr
    const_data_ptr get_num_threads get_num_interop_threads get_file_path compiled_with_cxx11_abi get_rng_state
  : numbers
  # Each vector may have either sign, and eigenvalues come in any order.
  svd svd_lowrank pca_lowrank eigh symeig qr geqrf: signs
  eig eigvals: numbers
  # Any of several equal elements may be the one that is picked.
  sort argsort msort topk kthvalue median nanmedian mode quantile nanquantile: ties
  # NaN has no place in an order, and a polynomial of it is a variable that was never set.
  ? >-
    unique histc chebyshev_polynomial_t chebyshev_polynomial_u chebyshev_polynomial_v chebyshev_polynomial_w
    shifted_chebyshev_polynomial_t shifted_chebyshev_polynomial_u shifted_chebyshev_polynomial_v
    shifted_chebyshev_polynomial_w hermite_polynomial_h hermite_polynomial_he laguerre_polynomial_l
    legendre_polynomial_p
  : not finite

# Each number of the result is one rounding of an exact one, so in 16 bits the last place counts too.
exact:
  add sub subtract rsub mul multiply div divide true_divide: 16 bits

# Operators of their own that share an implementation, so that a change in several is one finding.
families:
  sub subtract rsub: add
  clampmin clampmax: clamp
  fmin: fmax
  minimum: maximum
  fmod: remainder
