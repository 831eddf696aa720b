# Chinese for the terms in en.yaml. Model-written. A final * stands for any ending.
name: Chinese

ignored:
  的, 了, 有, 是, 在, 也, 个, 名, 位, 过, 任何, 其他, 出现, 感到, 患者, 男性, 女性, 不适, 不舒服, 不停, 不断, 不知道, 不确定, 不仅, 不同, 不久,
  不规则, 不稳, 不清, 不良, 无论, 未来, 十分, 一直, 一些, 一起, 一样, 一般, 一点, 有点, 周围, 四肢, 升高, 上升

glossary:
  fever: 发烧, 发热, 高烧, 低烧
  chills: 寒战, 发冷, 畏寒
  pain: 疼痛, 痛, 疼
  tender: 压痛, 触痛
  cough: 咳嗽, 咳
  sputum: 痰
  breathless: 呼吸困难, 气短, 气促, 呼吸急促, 气喘
  breathe: 呼吸
  wheeze: 喘息, 喘鸣, 哮鸣
  nausea: 恶心
  vomit: 呕吐, 吐
  diarrhoea: 腹泻, 拉肚子
  constipation: 便秘
  blood: 出血, 流血, 血
  bruise: 瘀伤, 淤青, 瘀斑
  rash: 皮疹, 疹
  itch: 瘙痒, 痒
  swelling: 肿胀, 水肿, 肿
  lump: 肿块, 包块
  discharge: 分泌物
  dizzy: 头晕, 眩晕
  faint: 晕倒, 昏厥, 晕厥, 失去意识, 意识丧失
  seizure: 抽搐, 惊厥, 癫痫发作
  weak: 无力, 虚弱
  numb: 麻木
  tingling: 刺痛, 发麻
  tired: 疲劳, 乏力, 疲倦, 累
  confused: 意识模糊, 糊涂
  sweat: 出汗, 盗汗, 汗
  palpitations: 心悸
  thirst: 口渴
  vision: 视力, 视觉
  hearing: 听力
  swallow: 吞咽
  speak: 说话, 言语
  walk: 走路, 行走
  stand: 站立, 起身, 站
  eat: 进食, 吃东西, 吃饭
  appetite: 食欲, 胃口
  sleep: 睡眠, 入睡, 睡
  fall: 跌倒, 摔倒
  injury: 受伤, 外伤
  smoke: 吸烟, 抽烟, 吸过烟
  drink: 饮酒, 喝酒, 酒精, 喝
  allergy: 过敏
  medicine: 药物, 药
  symptom: 症状
  surgery: 手术
  diabetes: 糖尿病
  hypertension: 高血压
  asthma: 哮喘
  cancer: 癌症, 癌, 肿瘤
  stroke: 中风, 卒中
  infection: 感染
  pregnant: 怀孕, 妊娠
  suicide: 自杀, 自残, 自伤
  travel: 旅行
  vaccine: 疫苗
  head: 头部, 头
  neck: 颈部, 脖子, 颈
  throat: 喉咙, 咽喉, 咽, 喉
  chest: 胸部, 胸口, 胸
  abdomen: 腹部, 肚子, 腹, 胃
  back: 背部, 背, 腰
  arm: 手臂, 臂
  hand: 手
  leg: 腿部, 腿
  calf: 小腿
  knee: 膝盖, 膝
  foot: 脚, 足
  joint: 关节
  eye: 眼睛, 眼
  ear: 耳朵, 耳
  heart: 心脏
  lung: 肺部, 肺
  kidney: 肾脏, 肾
  liver: 肝脏, 肝
  urine: 排尿, 小便, 尿
  stool: 大便, 粪便, 便
  left: 左
  right: 右
  today: 今天
  yesterday: 昨天
  pulse: 脉搏, 心率
  blood pressure: 血压
  respiratory rate: 呼吸频率
  temperature: 体温
  saturation: 血氧饱和度, 氧饱和度, 血氧, spo2
  glucose: 血糖
  weight: 体重
  creatinine: 肌酐
  haemoglobin: 血红蛋白
  platelets: 血小板
  sodium: 钠
  seconds: 秒
  minute: 分钟
  hour: 小时, 钟头
  day: 天, 日
  week: 周, 星期
  month: 月
  year: 年, 岁
  time: 次
  tablet: 片, 粒
  puff: 喷
  drop: 滴
  teaspoon: 茶匙
  tablespoon: 汤匙
  pack: 包
  unit: 单位, u
  pound: 磅
  ounce: 盎司
  inch: 英寸
  feet: 英尺
  mile: 英里
  degree: 度
  paracetamol: 对乙酰氨基酚, 扑热息痛
  salbutamol: 沙丁胺醇
  adrenaline: 肾上腺素
  nitroglycerin: 硝酸甘油
  aspirin: 阿司匹林
  folic acid: 叶酸
  valproate: 丙戊酸
  lithium: 锂
  iron: 铁
  potassium: 钾
  calcium: 钙
  magnesium: 镁
  antibiotic: 抗生素
  steroid: 类固醇
  anticoagulant: 抗凝药, 抗凝剂
  antidepressant: 抗抑郁药
  antihistamine: 抗组胺药
  antacid: 抗酸药, 抗酸剂
  diuretic: 利尿剂
  contraceptive: 避孕药
  chemotherapy: 化疗
  plan b: plan b
  fish oil: 鱼油
  st john's wort: 圣约翰草
  mg: 毫克
  mcg: 微克
  g: 克
  kg: 公斤, 千克
  ml: 毫升
  dl: 分升
  l: 升
  mmol: 毫摩尔
  mm: 毫米
  cm: 厘米
  m: 米
  km: 公里
  mmhg: 毫米汞柱
  celsius: 摄氏度
  fahrenheit: 华氏度
  not: 没有, 没, 不, 无, 未, 无法, 不能, 从未, 从不
  denies: 否认
  negative: 阴性
  or: 或, 或者, 和, 及, 、
  and: 并且, 而且, 并, 且, 伴有, 伴
  but: 但是, 但, 不过, 只是, 只有, 因为, 虽然, 尽管
  he: 他, 她, 我
  a: 一
  per: 每
  point: 点
  less than: 少于, 低于, 不到, 不足
  more than: 超过, 高于
  zero: 零
  two: 二, 两
  three: 三
  four: 四
  five: 五
  six: 六
  seven: 七
  eight: 八
  nine: 九
  ten: 十
  twenty: 二十
  thirty: 三十
  forty: 四十
  fifty: 五十
  sixty: 六十
  seventy: 七十
  eighty: 八十
  ninety: 九十
  hundred: 百
  thousand: 千
  half: 半, 一半
  both: 双, 两侧
  first: 第一, 首次
  per minute: "/分, 每分"
  ibuprofen: 布洛芬
  naproxen: 萘普生
  diclofenac: 双氯芬酸
  celecoxib: 塞来昔布
  morphine: 吗啡
  codeine: 可待因
  tramadol: 曲马多
  oxycodone: 羟考酮
  fentanyl: 芬太尼
  methadone: 美沙酮
  metformin: 二甲双胍
  insulin: 胰岛素
  gliclazide: 格列齐特
  glipizide: 格列吡嗪
  empagliflozin: 恩格列净
  warfarin: 华法林
  heparin: 肝素
  apixaban: 阿哌沙班
  rivaroxaban: 利伐沙班
  clopidogrel: 氯吡格雷
  atorvastatin: 阿托伐他汀
  simvastatin: 辛伐他汀
  rosuvastatin: 瑞舒伐他汀
  lisinopril: 赖诺普利
  ramipril: 雷米普利
  enalapril: 依那普利
  captopril: 卡托普利
  losartan: 氯沙坦
  valsartan: 缬沙坦
  amlodipine: 氨氯地平
  nifedipine: 硝苯地平
  metoprolol: 美托洛尔
  atenolol: 阿替洛尔
  bisoprolol: 比索洛尔
  propranolol: 普萘洛尔
  carvedilol: 卡维地洛
  furosemide: 呋塞米
  hydrochlorothiazide: 氢氯噻嗪
  indapamide: 吲达帕胺
  spironolactone: 螺内酯
  digoxin: 地高辛
  amiodarone: 胺碘酮
  amoxicillin: 阿莫西林
  penicillin: 青霉素
  azithromycin: 阿奇霉素
  clarithromycin: 克拉霉素
  erythromycin: 红霉素
  vancomycin: 万古霉素
  doxycycline: 多西环素
  ciprofloxacin: 环丙沙星
  levofloxacin: 左氧氟沙星
  metronidazole: 甲硝唑
  ceftriaxone: 头孢曲松
  cephalexin: 头孢氨苄
  fluconazole: 氟康唑
  acyclovir: 阿昔洛韦
  omeprazole: 奥美拉唑
  pantoprazole: 泮托拉唑
  ondansetron: 昂丹司琼
  loperamide: 洛哌丁胺
  prednisone: 泼尼松
  prednisolone: 泼尼松龙
  dexamethasone: 地塞米松
  hydrocortisone: 氢化可的松
  levothyroxine: 左甲状腺素
  methotrexate: 甲氨蝶呤
  azathioprine: 硫唑嘌呤
  allopurinol: 别嘌醇
  colchicine: 秋水仙碱
  sertraline: 舍曲林
  fluoxetine: 氟西汀
  citalopram: 西酞普兰
  escitalopram: 艾司西酞普兰
  venlafaxine: 文拉法辛
  amitriptyline: 阿米替林
  diazepam: 地西泮
  lorazepam: 劳拉西泮
  alprazolam: 阿普唑仑
  zolpidem: 唑吡坦
  olanzapine: 奥氮平
  quetiapine: 喹硫平
  risperidone: 利培酮
  haloperidol: 氟哌啶醇
  gabapentin: 加巴喷丁
  pregabalin: 普瑞巴林
  lamotrigine: 拉莫三嗪
  levetiracetam: 左乙拉西坦
  carbamazepine: 卡马西平
  phenytoin: 苯妥英
  levodopa: 左旋多巴
  sumatriptan: 舒马曲坦
  cetirizine: 西替利嗪
  loratadine: 氯雷他定
  diphenhydramine: 苯海拉明
  montelukast: 孟鲁司特
  budesonide: 布地奈德
  tamsulosin: 坦索罗辛
  vitamin: 维生素
  tylenol: 泰诺
  lansoprazole: 兰索拉唑
  esomeprazole: 埃索美拉唑
  meloxicam: 美洛昔康
  clonazepam: 氯硝西泮
  pravastatin: 普伐他汀
  clindamycin: 克林霉素
  diltiazem: 地尔硫卓
  verapamil: 维拉帕米
  bupropion: 安非他酮
  paroxetine: 帕罗西汀
  duloxetine: 度洛西汀
  dabigatran: 达比加群
  nitrofurantoin: 呋喃妥因
  hydroxychloroquine: 羟氯喹
  isoniazid: 异烟肼
  rifampin: 利福平
  naloxone: 纳洛酮
  nicotine: 尼古丁
  marijuana: 大麻
  heroin: 海洛因
  cocaine: 可卡因
  opioid: 阿片类
  not allergy: 不过敏
  some drug: 霉素, 西林, 沙星, 洛尔, 普利, 沙坦, 他汀, 地平, 拉唑, 单抗, 替尼, 头孢, 西泮, 沙班, 列汀, 列净
