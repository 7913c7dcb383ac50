# The values that a parameter is given, as Python source. The first is the ordinary one, and `-` is none.
# The first section that has a parameter counts. functions.yaml explains the notation.

of one name:
  clamp:min clip:min clamp_min:min: -1.0 | 0 | nan | X
  clamp:max clip:max clamp_max:max: 1.0 | 0 | nan | X
  dropout:p dropout#d:p alpha_dropout:p feature_alpha_dropout:p feature_dropout:p native_dropout:p: 0.5 | 0.1 | 0.0 | 1.0
  Dropout:p Dropout#d:p AlphaDropout:p FeatureAlphaDropout:p bernoulli:p geometric:p: 0.5 | 0.1 | 0.0 | 1.0
  pad:mode: "'reflect' | 'replicate' | 'circular'"
  interpolate:mode upsample:mode Upsample:mode: "'nearest-exact' | 'area' | 'linear' | 'bilinear' | 'bicubic' | 'trilinear'"
  grid_sample:mode: "'nearest' | 'bicubic'"
  grid_sample:padding_mode: "'border' | 'reflection'"
  F.embedding_bag:mode EmbeddingBag:mode: "'sum' | 'max'"
  qr:mode: "'complete' | 'r'"
  kaiming_normal:mode kaiming_uniform:mode: "'fan_out'"
  ReduceLROnPlateau:mode: "'max'"
  CyclicLR:mode: "'triangular2' | 'exp_range'"
  F.embedding_bag:offsets: "-"
  scatter:reduce: "'add' | 'multiply'"
  linear:bias bilinear:bias conv#d:bias conv_transpose#d:bias batch_norm:bias instance_norm:bias: T(2)
  group_norm:bias layer_norm:bias: T(2)
  batch_norm:weight instance_norm:weight group_norm:weight layer_norm:weight rms_norm:weight: T(2)
  lerp:weight: 0.3 | 0 | 1 | X
  histogram:weight histogramdd:weight: X
  conv#d:padding Conv#d:padding: 1 | 'same' | 'valid'
  unique:sorted: True
  gradient:spacing: 0.5
  gumbel_softmax:eps: "-"
  RMSprop:alpha ASGD:alpha: 0.5
  Adafactor:eps: (0.01, 0.01)
  trunc_normal:a: -0.5
  trunc_normal:b: 0.5 | 100.0
  full:dtype arange:dtype linspace:dtype logspace:dtype tensor:dtype as_tensor:dtype asarray:dtype: >-
    torch.float64 | torch.int64 | torch.float16 | torch.bfloat16 | torch.uint8 | torch.bool | torch.complex64
  rand:dtype randn:dtype randint:dtype randperm:dtype: torch.float64 | torch.int32 | torch.float16 | torch.bfloat16 | torch.complex64

tensors:
  out: E
  mask condition: B(3) | B(2, 3)
  weight pos_weight per_sample_weights: U(3)
  attn_mask src_mask tgt_mask: B(3, 3) | U(3, 3) | B(3, 1).repeat(1, 3)
  key_padding_mask src_key_padding_mask tgt_key_padding_mask: B(3, 3) | B(3, 1).repeat(1, 3)
  running_mean running_var: U(2)
  prepend append: X
  sorter fweights aweights weights _random_samples _weight hx static_k static_v: "-"
  q_proj_weight k_proj_weight v_proj_weight memory_mask memory_key_padding_mask: "-"

by name:
  dim axis: -1 | 0 | 1
  dims: (0,) | (1, 0) | ()
  dim0 axis0 dim1 source start_dim: 0 | -1
  dim2 axis1 destination end_dim: -1 | 1
  dtype: torch.float64 | torch.int64 | torch.bfloat16
  memory_format: torch.contiguous_format | torch.channels_last
  layout device pin_memory generator names implicit non_blocking cudnn_enabled cudnn_enable _stacklevel: "-"
  capturable differentiable verbose size_average reduce out_dtype: "-"
  alpha: 2 | 0.3 | -7.7
  beta: 0.5 | 0 | 3
  other value fill_value: 2 | 0.5 | -1.3 | 0 | True | 1j | inf
  exponent: 2 | 0.5 | -1 | 0 | 3 | 1.7
  p ord norm_type: 2 | 1 | 0 | 3 | 0.5 | inf | -inf | -1
  n k: 2 | 1 | 0 | 3
  s: (4, 4) | (2, 3)
  q: 0.5 | 0.0 | 0.3 | 1.0
  eps: 0.1 | 0.0
  diagonal offset: 1 | -1 | 0
  correction: 0 | 2
  decimals: 1 | -1
  chunks sections split_size split_size_or_sections: 2 | 1 | 5
  shifts: 1 | -2
  size shape: (2, 3) | (3, 2) | (-1,)
  repeats: 2 | 0
  lambd threshold delta margin tau negative_slope min_val lower: 0.5 | 1.0 | 0.0
  max_val upper_bound max_norm maxnorm: 1.0 | 3.0
  rtol atol rcond tol: 0.1
  nan posinf neginf: 2.0
  mean median gain a b: 0.5
  std sigma: 0.5 | 0.0 | 100.0
  scale: 0.5
  base: 2.0
  reduction: "'none' | 'sum' | 'mean'"
  rounding_mode: "'floor' | 'trunc'"
  interpolation: "'lower' | 'higher' | 'nearest' | 'midpoint'"
  approximate: "'tanh'"
  norm: "'ortho' | 'forward'"
  side: "'right'"
  indexing: "'ij' | 'xy'"
  UPLO: "'U'"
  driver: "'gelsd' | 'gels'"
  nonlinearity: "'relu' | 'tanh'"
  activation: "'gelu'"
  padding_mode: "'reflect' | 'replicate' | 'circular'"
  pad_mode: "'constant'"
  stride dilation groups num_layers divisor_override: 2
  padding output_padding padding_idx ignore_index blank proj_size: 1
  minlength bins num_classes: 7
  label_smoothing dropout dropout_p weight_decay dampening lr_decay initial_accumulator_value: 0.2
  momentum rho gamma factor start_factor end_factor pct_start: 0.5
  eta_min min_lr: 0.01
  lr: 0.05
  betas: (0.5, 0.75)
  total_iters patience cooldown T_mult power: 2
  last_epoch: 2
  anneal_strategy: "'linear'"
  line_search_fn: "'strong_wolfe'"
  ? >-
    keepdim inplace bias affine elementwise_affine track_running_stats training train ceil_mode count_include_pad
    return_indices align_corners antialias recompute_scale_factor batch_first bidirectional norm_first add_bias_kv
    add_zero_attn need_weights average_attn_weights is_causal full swap log_input log_target zero_infinity hard
    sparse scale_grad_by_freq include_last_offset use_input_stats sorted return_inverse return_counts center
    normalized onesided sym amsgrad nesterov maximize centered foreach fused decoupled_weight_decay three_phase
    cycle_momentum validate_args replacement shuffle drop_last scramble enforce_sorted error_if_nonfinite
  : True | False

by type:
  bool: True | False
  int: 1 | 0 | 2
  float: 0.5 | 0.0 | 2.0
  number: 2 | 0.5 | -1.3 | 0
  List[int]: (1,) | (2, 1)
  List[Tensor]: "[X, X] | [X]"
