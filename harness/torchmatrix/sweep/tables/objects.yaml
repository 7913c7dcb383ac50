# How objects are made and used. functions.yaml explains the notation.

# The constructor's arguments, `=>`, and those of `forward`. A module that is not here takes one tensor.
modules:
  Linear: 3, 2 => T(2, 3)
  LazyLinear: 2 => T(2, 3)
  Bilinear: 3, 2, 2 => T(2, 3), T(2, 2)
  Conv#d ConvTranspose#d: 2, 2, 2 => T(1, 2, ...#)
  LazyConv#d LazyConvTranspose#d: 2, 2 => T(1, 2, ...#)
  AvgPool#d MaxPool#d AdaptiveAvgPool#d AdaptiveMaxPool#d: 2 => T(1, 2, ...#)
  LPPool#d: 2, 2 => T(1, 2, ...#)
  FractionalMaxPool#d: 2, 1 => T(1, 2, ...#)
  MaxUnpool#d: 2 => T(1, 1, 1*#), I2(1, 1, 1*#)
  BatchNorm#d InstanceNorm#d: 2 => T(2, 2, 2*#)
  LazyBatchNorm#d LazyInstanceNorm#d Dropout#d: => T(2, 4, 2*#)
  SyncBatchNorm: 2 => T(3, 2)
  GroupNorm: 1, 2 => T(2, 2, 3)
  LayerNorm RMSNorm: 3 => T(2, 3)
  LocalResponseNorm CrossMapLRN2d: 3 => T(1, 3, 2, 2)
  ReflectionPad#d ReplicationPad#d ZeroPad#d CircularPad#d: 1 => T(1, 1, 2*#)
  ConstantPad#d: 1, 0.5 => T(1, 1, 2*#)
  Embedding: 3, 2 => I3(4)
  EmbeddingBag: 3, 2 => I3(2, 3)
  RNN GRU LSTM: 3, 2 => T(2, 2, 3) | 3, 2, 2, bidirectional=True => T(2, 3) | 3, 2, batch_first=True, bias=False => T(2, 2, 3)
  RNNCell GRUCell LSTMCell: 3, 2 => T(2, 3)
  RNNBase: "'GRU', 3, 2 =>"
  RNNCellBase: 3, 2, True, 1 =>
  MultiheadAttention: 4, 2 => T(3, 3, 4), T(3, 3, 4), T(3, 3, 4) | 4, 2, batch_first=True => *[T(3, 3, 4)] * 3
  TransformerEncoderLayer: 4, 2, 4, 0.0, batch_first=True => T(3, 3, 4) | 4, 2, 4 => T(3, 3, 4)
  TransformerDecoderLayer: 4, 2, 4, 0.0 => T(3, 3, 4), T(3, 3, 4)
  TransformerEncoder: nn.TransformerEncoderLayer(4, 2, 4, 0.0, batch_first=True), 1 => T(3, 3, 4)
  TransformerDecoder: nn.TransformerDecoderLayer(4, 2, 4, 0.0), 1 => T(3, 3, 4), T(3, 3, 4)
  Transformer: 4, 2, 1, 1, 4, 0.0 => T(3, 3, 4), T(3, 3, 4)
  Threshold: 0.5, 2.0 => X
  Softmax LogSoftmax Softmin: -1 => X
  Softmax2d: => T(2, 2, 2)
  GLU: => T(2, 4)
  Unflatten: 1, (2, 2) => T(2, 4)
  Unfold: 2 => T(1, 2, 4, 5)
  Fold: (3, 3), 2 => T(1, 4, 4)
  PixelShuffle PixelUnshuffle ChannelShuffle: 2 => T(1, 4, 2, 2)
  Upsample UpsamplingBilinear2d UpsamplingNearest2d: scale_factor=1.5 => T(1, 2, 2, 3)
  Sequential: nn.Linear(3, 2), nn.ReLU() => T(2, 3)
  DataParallel: nn.Linear(3, 2) => T(2, 3)
  Module Container: =>
  ModuleList: "[nn.Linear(3, 2)] =>"
  ModuleDict: "dict(b=nn.Linear(3, 2), a=nn.PReLU()) =>"
  ParameterList: "[nn.Parameter(U(2))] =>"
  ParameterDict: "dict(b=nn.Parameter(U(2)), a=nn.Parameter(U(2))) =>"
  ? >-
    L1Loss MSELoss SmoothL1Loss HuberLoss KLDivLoss BCEWithLogitsLoss PoissonNLLLoss SoftMarginLoss
    HingeEmbeddingLoss MultiLabelSoftMarginLoss CosineSimilarity PairwiseDistance
  : => X, X
  BCELoss: => X.sigmoid(), X.sigmoid()
  MarginRankingLoss TripletMarginLoss TripletMarginWithDistanceLoss: => X, X, X
  CrossEntropyLoss NLLLoss MultiMarginLoss: => T(2, 3), I3(2)
  NLLLoss2d: => T(1, 3, 2, 2), I3(1, 2, 2)
  LinearCrossEntropyLoss: 4, 3 => T(2, 4), I3(2)
  MultiLabelMarginLoss: => T(2, 3), I3(2, 3) - 1
  GaussianNLLLoss: => T(2, 3), T(2, 3), U(2, 3)
  CosineEmbeddingLoss: => T(2, 3), T(2, 3), torch.tensor([1, -1])
  CTCLoss: => T(4, 2, 3).log_softmax(2), I2(2, 2) + 1, [4, 3], [2, 1]
  AdaptiveLogSoftmaxWithLoss: 4, 4, [2] => T(3, 4), I4(3)

# In these, `*` serves every name that has no entry.
optimizers:
  "*": "[p]"
  SGD: "[p], lr=0.1 | [p], lr=0.1, momentum=0.9"
  Optimizer: "-"

schedulers:
  "*": o
  StepLR CosineAnnealingWarmRestarts: o, 2
  CosineAnnealingLR: o, 4
  MultiStepLR: o, [1, 3]
  ExponentialLR: o, 0.9
  LambdaLR MultiplicativeLR: "o, lambda step: 1 / (step + 2)"
  CyclicLR: o, 0.01, 0.1, 2
  OneCycleLR: o, 0.5, 10
  SequentialLR: o, [torch.optim.lr_scheduler.ConstantLR(o), torch.optim.lr_scheduler.ExponentialLR(o, 0.9)], [2]
  ChainedScheduler: "[torch.optim.lr_scheduler.ConstantLR(o), torch.optim.lr_scheduler.ExponentialLR(o, 0.9)]"
  LRScheduler: "-"

distributions:
  Normal Cauchy Laplace Gumbel LogNormal VonMises LogisticNormal: U(3), torch.tensor([0.5, 1.0, 3.0])
  Beta Gamma Kumaraswamy Weibull Pareto FisherSnedecor InverseGamma: torch.tensor([0.5, 1.0, 6.0]), torch.tensor([2.0, 1.0, 5.0])
  Exponential Chi2 HalfCauchy HalfNormal Poisson StudentT Dirichlet: torch.tensor([0.5, 1.0, 30.0])
  Bernoulli ContinuousBernoulli Geometric Categorical OneHotCategorical OneHotCategoricalStraightThrough: >-
    U(3) | torch.tensor([0.0, 0.5, 1.0]) | logits=torch.tensor([-inf, 0.0, 30.0])
  Binomial NegativeBinomial Multinomial: 3, U(3) | 100, logits=torch.tensor([-30.0, 0.0, 2.0])
  RelaxedBernoulli RelaxedOneHotCategorical: torch.tensor(0.5), U(3)
  Uniform: torch.zeros(3), torch.tensor([0.5, 1.0, 3.0])
  GeneralizedPareto: 0.0, 1.0, torch.tensor([-0.5, 0.0, 0.3])
  MultivariateNormal: U(3), torch.eye(3) + 0.3
  LowRankMultivariateNormal: U(3), U(3, 2), U(3)
  Wishart: torch.tensor(5.0), torch.eye(3) + 0.3
  LKJCholesky: 3, 1.5
  Independent: torch.distributions.Normal(U(3), 1.0), 1
  MixtureSameFamily: torch.distributions.Categorical(U(3)), torch.distributions.Normal(U(3), 1.0)
  TransformedDistribution: torch.distributions.Normal(U(3), 1.0), [torch.distributions.SigmoidTransform()]

transforms:
  "*": f()
  Transform: "-"
  AffineTransform: 0.5, -2.0
  PowerTransform: torch.tensor(2.0)
  ReshapeTransform: torch.Size([3]), torch.Size([3, 1])
  ComposeTransform: "[torch.distributions.ExpTransform(), torch.distributions.AffineTransform(1.0, 2.0)]"
  CatTransform StackTransform: "[torch.distributions.ExpTransform(), torch.distributions.TanhTransform()]"
  IndependentTransform: torch.distributions.ExpTransform(), 1
  CumulativeDistributionTransform: torch.distributions.Normal(0.0, 1.0)

# What is done with each object of a section above, which stands where `f()` does.
uses:
  optimizers: >-
    p = nn.Parameter(T(2, 3)); o = f(); for _ in range(4):;     p.grad = p.detach() * 2 + 1;     o.step();
    (p, o.state_dict()['state'])
    | p = nn.Parameter(U(2, 3)); o = f(); p.grad = U(2, 3); o.zero_grad(); p.grad
    | p = nn.Parameter(U(2, 3)); dict.fromkeys(sorted(f().state_dict()['param_groups'][0]))
  schedulers: >-
    o = torch.optim.SGD([dict(params=[nn.Parameter(torch.ones(1))], initial_lr=0.1)], lr=0.1, momentum=0.9); s = f();
    torch.tensor([(o.param_groups[0]['lr'], o.step(), s.step())[0] for _ in range(8)], dtype=torch.float64)
    | o = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1, momentum=0.9); dict.fromkeys(sorted(f().state_dict()))
  distributions: >-
    d = f(); d.sample((2,)) | d = f(); d.sample((20,)) | d = f(); d.rsample((2,))
    | f().mean | f().variance | f().mode | f().entropy()
    | f().log_prob(torch.tensor([[0.0], [1.0]])) | f().log_prob(T(3)) | f().log_prob(U(3).softmax(0))
    | f().cdf(T(3)) | f().icdf(torch.tensor([[0.0], [0.3], [1.0]]))
    | d = f(); torch.distributions.kl_divergence(d, d)
  transforms: f()(X) | f().inv(X) | t = f(); w = X; t.log_abs_det_jacobian(w, t(w))

# Operators, the other seeded streams, and objects that are used in a way of their own.
others:
  torch.Tensor.__add__: =X + X | =X + 1.5 | =1 + X
  torch.Tensor.__sub__: =X - X | =1 - X
  torch.Tensor.__mul__: =X * X | =X * 0.3
  torch.Tensor.__truediv__: =X / X | =X / 3 | =3 / X
  torch.Tensor.__floordiv__: =X // X | =X // 2 | =3 // X
  torch.Tensor.__mod__: =X % X | =X % -2 | =3 % X
  torch.Tensor.__pow__: =X ** X | =X ** 2 | =2 ** X
  torch.Tensor.__eq__: =X == X | =X == 1 | =X == 300
  torch.Tensor.__invert__: =~X
  torch.Tensor.__bool__: =bool(X)
  torch.Tensor.__int__: =int(X)
  torch.Tensor.__float__: =float(X)
  torch.Tensor.__getitem__: >-
    =X[0] | =X[..., None] | =X[I2(3)] | =X[I2(3).int()] | =X[B(2)] | =X[I2(2).byte()] | =X[[0, 1]]
    | =X[[[0, 1], [1, 0]]] | =X[1:1] | =X[True]
  torch.Tensor.__setitem__: =w = X; w[0] = 2.5; w | =w = X; w[B(2)] = 1; w | =w = X; w[...] = X; w
  torch.Size: =type(torch.Size([2]) + (3,)).__name__ | =type((3,) + torch.Size([2])).__name__
  torch.Generator: torch.rand(3, generator=f().manual_seed(5))
  torch.quasirandom.SobolEngine: f(2).draw(3)
  torch.utils.data.RandomSampler: list(f(range(8)))
  torch.utils.data.SubsetRandomSampler: list(f(range(8)))
  torch.utils.data.WeightedRandomSampler: list(f([0.1, 0.5, 0.2, 0.9], 3))
  torch.utils.data.DistributedSampler: list(f(range(9), 2, 1))
  torch.utils.data.DataLoader: list(f(range(7), 3))
  torch.utils.data.random_split: "[list(part) for part in f(range(8), [5, 3])] | [list(part) for part in f(range(8), [0.7, 0.3])]"
  torch.optim.LBFGS: >-
    p = nn.Parameter(U(2, 3)); o = f([p], max_iter=2);
    def loss():;     p.grad = p.detach() * 2 + 1;     return (p * p + p).sum().detach(); o.step(loss); p
  torch.optim.SparseAdam: "p = nn.Parameter(T(2, 3)); o = f([p]); p.grad = U(2, 3).to_sparse(); for _ in range(4): o.step(); p"
  torch.optim.lr_scheduler.ReduceLROnPlateau: >-
    o = torch.optim.SGD([nn.Parameter(torch.ones(1))], lr=0.1); s = f(o, patience=1);
    [(s.step(loss), o.param_groups[0]['lr'])[1] for loss in (3, 2, 2, 2, 2, 1, 4, 4)]
