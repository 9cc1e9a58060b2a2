# Hiyaloo in Persian. The translation is model-written.
words:
  game: هیالو
  summary: زودتر از همه هیولایی را پیدا کنید که با تاس‌ها جور است، و بیشترین دونات را جمع کنید.
  help:
    monster-match: نسخهٔ انگلیسی، که در آن کارت جریمه رو به بالا روی میز می‌رود
    kids: اشتباه جریمه ندارد
  how to play:
    dice: ده هیولا روی میز است. دو تاس را بریزید. یکی عدد نشان می‌دهد و دیگری عضو بدن.
    grab: زود باشید! روی هیولایی بزنید که درست همان تعداد را دارد، تا مال شما شود.
    sample: "{number 4} {part eyes} {Blobbo} بلوبو ۴ چشم دارد. روی بلوبو بزنید!"
    zilch: هیچ هیولایی جور نیست؟ روی {zilch} بزنید تا یک هیولا از دسته ببرید. ده هیولای تازه هم رو می‌شود.
    once: با هر تاس ریختن فقط یک بار می‌توانید بزنید، پس خوب نگاه کنید.
    mistake: با هر اشتباه، هیولای رویی‌تان را از دست می‌دهید.
    aim: وقتی دسته تمام شد، هر کس دونات بیشتری دارد برنده است.
  moves:
    grab:
      picks: {card: روی هیولایی بزنید که با تاس‌ها جور است. نبود؟ «هیچی» را بزنید.}
      say: "{you} {card} را برداشت."
      wrong: "این یکی {card[part]} {part} دارد، نه {number}."
    zilch:
      say: "{you} ژتون «هیچی» را برداشت."
      wrong: "«هیچی» درست نیست! {match} {number} {part} دارد."
    pass: {say: "{you} رد کرد."}
  lines:
    zilch: "«هیچی» درست است! هیچ هیولایی {number} {part} نداشت."
    refill: هیولاهای تازه رو شدند.
    forfeit: "{you} یک هیولا از دست داد."
  endings:
    end: دسته تمام شد، پس دونات‌ها را می‌شماریم.
  labels:
    monster: هیولا
    eyes: چشم
    arms: دست
    legs: پا
    donuts: دونات
    number: تاس عدد
    part: تاس بدن
    deck: دسته
    table: میز
    pile: کارت‌ها
    grab: برداشتن
    zilch: هیچی
    pass: رد کردن
    mistake: اشتباه
    monster-match: جفت هیولا
    kids: بچه‌ها
    rounds: دورها
    mistakes: اشتباه‌ها
    sharp: تیزبین
    highest sum(pile.donuts): بیشترین دونات
    highest count(pile): بیشترین هیولا
    Bleeba: بلیبا
    Blimble: بلیمبل
    Blobbo: بلوبو
    Blorpo: بلورپو
    Blungo: بلونگو
    Creeba: کریبا
    Crimble: کریمبل
    Crobbo: کروبو
    Crorpo: کرورپو
    Crungo: کرونگو
    Dreeba: دریبا
    Drimble: دریمبل
    Drobbo: دروبو
    Drorpo: درورپو
    Drungo: درونگو
    Fleeba: فلیبا
    Flimble: فلیمبل
    Flobbo: فلوبو
    Florpo: فلورپو
    Flungo: فلونگو
    Gleeba: گلیبا
    Glimble: گلیمبل
    Globbo: گلوبو
    Glorpo: گلورپو
    Glungo: گلونگو
    Greeba: گریبا
    Grimble: گریمبل
    Grobbo: گروبو
    Grorpo: گرورپو
    Grungo: گرونگو
    Kreeba: قریبا
    Krimble: قریمبل
    Krobbo: قروبو
    Krorpo: قرورپو
    Krungo: قرونگو
    Pleeba: پلیبا
    Plimble: پلیمبل
    Plobbo: پلوبو
    Plorpo: پلورپو
    Plungo: پلونگو
    Sneeba: اسنیبا
    Snimble: اسنیمبل
    Snobbo: اسنوبو
    Snorpo: اسنورپو
    Snungo: اسنونگو
    Threeba: تریبا
    Thrimble: تریمبل
    Throbbo: تروبو
    Throrpo: ترورپو
    Thrungo: ترونگو
    Zweeba: زویبا
    Zwimble: زویمبل
    Zwobbo: زووبو
    Zworpo: زوورپو
    Zwungo: زوونگو
variants:
  monster-match:
    words:
      how to play:
        mistake: با هر اشتباه، هیولای رویی‌تان به میز برمی‌گردد.
  kids:
    words:
      how to play:
        mistake: اشتباه جریمه ندارد.
